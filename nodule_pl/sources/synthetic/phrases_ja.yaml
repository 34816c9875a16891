# Model-written phrases for the synthetic Japanese reports. None comes from a real report.
# `{name}` is filled from the list of that name. Earlier entries of a list are drawn more often.

# A predicate has four forms: polite | plain | going on to another clause | before a noun.
present:
  - を認めます|を認める|を認め|を認める
  - を伴います|を伴う|を伴い|を伴う
  - がみられます|がみられる|がみられ|のみられる
  - があります|あり|があり|のある
  - を有します|を有する|を有し|を有する
  - が見られます|が見られる|が見られ|が見られる
  - を伴っています|を伴っている|を伴っており|を伴った
  - が認められます|が認められる|が認められ|の認められる
  - も認めます|も認める|も認め|をもつ
  - も伴います|も伴う|も伴い|をともなう
  - もみられます|もあり|もあり|を持つ
  - を示します|を示す|を示し|を示す
  - が目立ちます|が目立つ|が目立ち|の目立つ
  - が確認できます|が確認できる|が確認でき|を含む
  - を呈しています|を呈する|を呈し|を呈する
  - を伴うと思われます|を伴うと考える|を伴うと思われ|を伴うと思われる
  - が存在します|が存在する|が存在し|の存在する
  - が出現しています|が出現|が出現し|の出現した
  - を形成しています|を形成している|を形成し|を形成する
  - が疑われます|を疑う|が疑われ|の疑われる
  - と思われる所見があります|と考えられる|と思われ|と思われる部分のある
  - を含んでいます|を含む|を含み|を持った
  - が見えます|が散在する|が散在し|の見える
  - が多数みられます|も見られる|も見られ|のみえる
  - は前回と同様です|に変化はない|は残存し|が残存する
  - はあります|はある|はあるが|がある
  - を認めます||を伴うが|を伴う
  - が明らかです|が明らか|が明らかで|の明らかな
absent:
  - は認めません|は認めない|は認めず|を認めない
  - を伴いません|を伴わない|を伴わず|を伴わない
  - はありません|なし|はなく|のない
  - はみられません|はみられない|はみられず|のみられない
  - を認めません|を認めず|を認めず|を認めない
  - は明らかではありません|は明らかでない|は明らかでなく|の明らかでない
  - は指摘できません|は指摘できない|は指摘できず|を指摘できない
  - ははっきりしません|ははっきりしない|ははっきりせず|のはっきりしない
  - は見られません|は見られない|は見られず|の見られない
  - は認められません|は認められない|は認められず|の認められない
  - はないようです|はない|はないが|の無い
  - は伴っていません|は伴っていない|は伴っておらず|をともなわない
  - も認めません|も認めない|も認めず|を有さない
  - は含みません|は無し|は含まず|を含まない
  - もありません|もない|もなく|がない
  - は見当たりません|は見当たらない|は見当たらず|の見当たらない
  - の出現はありません|の出現はない|の出現はなく|を欠く
  - はいずれも認められません|を欠く|を欠き|を示さない
  - は伴いません|は伴わない|は伴わず|も伴わない
  - は確認できません|は指摘できず|は認めませんが|の確認できない
  - は消失しています|は消失|ではなく|の消失した
  - は同定できません|は確認できない|は確認できず|を持たない
open:
  - の有無は評価困難です|の有無は評価困難|の有無は評価困難で|の有無が不明な
  - の有無は判断できません|の有無は不明|の有無は判断できず|の有無を判定できない
  - については評価が難しいです|の評価は困難|の評価は難しく|の評価が困難な
  - の可能性は残ります|は否定できない|の有無については不明で|かどうか不明な
  - があるかどうかは分かりません|があるか否かは判定困難|があるかどうかは不明で|の有無が分からない
copula:
  - です|である|で|な
  - です||であり|な
  - です|||な
  - となっています|だ|で|で
  - と思われます|と考えられる|ですが|の
  - といえます|となっている|であるが|である
  - です|化している|、かつ|・
  - にみえます|に見える|だが|な
negated_copula:
  - ではありません|でない|ではなく|でない
  - とはいえません|ではない|でなく|ではない
  - とは言えません|とは言い難い|とはいえず|とはいえない
shaped:
  - を呈します|を呈する|を呈し|の
  - です|である|で|を呈する
  - を示します|を示す|であり|の
  - です|||の
exists:
  - を認めます|を認める|を認め|
  - があります|あり|があり|
  - がみられます|がみられる|がみられ|
  - が認められます|が認められる|が認められ|
  - が見られます|がある|が見られ|
  - を指摘できます||が存在し|

# Findings that a nodule has or lacks, and where in it they lie.
spiculated: [スピキュラ, spicula, spiculation, 棘状突起, 毛羽立ち, スピクラ, 棘状の突出, スピキュレーション, 棘状影, けば立ち, 棘状の変化, 棘状の突起, スピキュラ様の毛羽立ち, spicula形成]
lobulated: [notch, ノッチ, 分葉, 分葉状の凹凸, notch sign, lobulation, 分葉傾向, 切れ込み]
air_bronchogram: [気管支透亮像, air bronchogram, エアブロンコグラム, air-bronchogram, 気管支透亮, 開存した気管支, エアーブロンコグラム, 拡張した気管支, 気管支含気像, 細気管支透亮像, 気管支の開存, 気管支透瞭像, 開存した細い気管支, 拡張した細気管支]
cavity: [空洞, 空洞形成, 空洞化, cavity, 空洞性変化, 小空洞, 厚壁空洞, cavitation, 薄壁空洞, キャビティ, 壁の厚い空洞, 小さな空洞]
calcification: [石灰化, 点状石灰化, 石灰化巣, 粗大な石灰化, calcification, 微細石灰化, 石灰化成分, 石灰沈着, 中心性石灰化, 層状の石灰化, calc.]
pleural_indentation: [胸膜陥入, 胸膜陥入像, 胸膜嵌入, 胸膜陥凹, 胸膜の引き込み, pleural indentation, 胸膜嵌入像, pleural tag, 葉間胸膜の陥入, 胸膜の引きつれ, 胸膜陥凹像, 胸膜の軽度の引き込み, 葉間胸膜の引き込み, 葉間裂の陥入, 胸膜への引きつれ]
inside: [内部に, "", 内部には, 病変内に, 中心部に, 結節内に, 一部に, 内部の一部に, 腫瘤内部に]
at_rim: [辺縁に, "", 辺縁には, 周囲に, 一部に, 全周性に, 辺縁の一部に]
beside: ["", "", 近傍に, 末梢側に, 外側に, 軽度の]
nowhere: [""]
clearly: ["", "", 明らかな]
unlabelled_things: [脂肪成分, 血管収束像, 壊死, 衛星結節, 胸壁浸潤, 造影効果, 胸膜浸潤, 脂肪濃度, 血管の巻き込み, 気管支の途絶, 低吸収域, 胸膜との接触, 散布影, 脂肪, 液面形成, 低吸収, 含気, 血管の収束, 索状構造]
and: [や, 、, と, および, ・, 及び, ならびに]
or: [や, 、, ・, および, あるいは]

# Qualities, which take a copula. `[は]` is dropped before a noun, and often elsewhere.
well_defined: ["境界[は]明瞭", "辺縁[は]明瞭", "境界[は]比較的明瞭", "境界[は]鮮明", "輪郭[は]明瞭", "辺縁[は]鮮明", "境界[は]おおむね明瞭", "周囲との境界[は]明瞭", "境界[は]ほぼ明瞭", "境界[は]明りょう", well-defined, "境界も明瞭"]
ill_defined: ["境界[は]不明瞭", "辺縁[は]不明瞭", "辺縁[は]不鮮明", "境界[は]やや不明瞭", "境界[は]不鮮明", "輪郭[は]不鮮明", "境界[は]一部不明瞭", "周囲との境界[は]不明瞭", "境界[は]曖昧", "境界[は]不明りょう", ill-defined, "境界も不明瞭", "辺縁はぼやけて不明瞭"]
smooth: ["辺縁[は]平滑", "辺縁[は]整", "表面[は]平滑", "辺縁[は]滑らか", "辺縁[は]比較的平滑", "輪郭[は]なめらか", "辺縁[は]スムーズ", "外縁[は]平滑", "辺縁[は]概ね平滑", "辺縁も平滑", smooth]
irregular: ["辺縁[は]不整", "形状[は]不整", 不整形, "辺縁[は]やや不整", いびつ, "形態[は]いびつ", 不整, "辺縁[は]凹凸不整", "輪郭[は]不規則", irregular, "形状[は]歪", 不整形, 不整]
unlabelled_qualities: ["内部[は]均一", "内部[は]不均一", "内部濃度[は]ほぼ均一", "増強効果[は]軽度", "サイズ[は]不明", "内壁[は]やや不整", "造影効果[は]不均一", 巨大, "充実部の有無[は]不明"]
lobulated_shape: [分葉状, "辺縁[は]分葉状", "形状[は]分葉状", やや分葉状, 分葉形, "形態[は]八つ頭状", 分葉状の形態, lobulated]
unlabelled_shapes: [類円形, 円形, "形状[は]楕円形", 多角形, 扁平]
solid_shape: [内部は充実性, 性状は充実型, 全体に充実性, 濃度はsolid]
part_solid_shape: [性状は部分充実型, 濃度はpart-solid, 全体として部分充実性]
ground_glass_shape: [全体がすりガラス状, 内部は均一なすりガラス濃度, 性状はすりガラス型, 濃度はpure GGO]

# What the lesion is called, with or without its opacity.
lesion: [結節, 結節影, 腫瘤, 結節性病変, 腫瘤影, 結節状陰影, 小結節, 病変, 腫瘤性病変, 陰影, nodule, mass, 孤立性結節, 軟部影, 腫瘍, 円形結節, 微小結節, consolidation]
solid: ["充実性{lesion}", "充実型{lesion}", "充実性の{lesion}", solid nodule, 充実結節, "solidな{lesion}", "solid typeの{lesion}", solid mass]
part_solid:
  - "部分充実型{lesion}"
  - part-solid nodule
  - "{solid_part}を伴う{ground_glass_shadow}"
  - mixed GGN
  - "内部に{solid_part}を有する{ground_glass_shadow}"
  - part-solid GGN
  - "部分充実性{lesion}"
  - "辺縁に{glass}部分を持つ{lesion}"
  - "一部に{solid_part}を含む{ground_glass_shadow}"
  - part solid nodule
  - "{solid_part}と{glass}成分が混在する{lesion}"
  - mixed GGO
  - "中心に{solid_part}のある{ground_glass_shadow}"
  - "部分充実型{ground_glass_shadow}"
  - "パートソリッド{lesion}"
  - "混合型{ground_glass_shadow}"
  - partsolidGGN
  - "部分充実型の{ground_glass_shadow}"
  - "part-solid typeの{lesion}"
  - "部分充実型結節(part-solid GGN)"
ground_glass: ["{ground_glass_shadow}", "{ground_glass_shadow}", pure GGN, "{solid_part}を伴わない{ground_glass_shadow}", pure GGO, "{solid_part}のない{ground_glass_shadow}", "淡い{ground_glass_shadow}"]
ground_glass_shadow: ["{glass}結節", "{glass}影", "{glass}状結節", "{glass}型結節", GGN, "{glass}陰影", "限局性{glass}影", GGO, "{glass}濃度の{lesion}", "{glass}状の{lesion}", ground-glass nodule]
glass: [すりガラス, すりガラス, スリガラス, 磨りガラス, すりがらす, 擦りガラス]
solid_part: [充実部, 充実成分, 充実部分, 充実性成分, solid成分, 充実性部分, solid part, solid component, solid core]
rim_glass: ["辺縁に{glass}影", "辺縁部に{glass}成分", "辺縁には{glass}部分"]
glass_part: ["{glass}成分", "{glass}部分"]

# Words that join the noun directly.
cavity_present_prefix: [空洞性, 空洞形成性]
calcification_present_prefix: [石灰化]
lobulated_prefix: [分葉状, 分葉形]
irregular_prefix: [不整形, 不整]

measure: ["{mm}mm", "径{mm}mm", "長径{mm}mm", "{mm}×{short}mm", "約{cm}cm"]
size: ["{mm}mm大の", "径{mm}mmの", "長径{mm} mmの", "約{mm}㎜の", "{cm}cm大の", "最大径{mm}mmの", "{mm}×{short}mmの", "直径約{cm}㎝の", "{mm}mm程度の", "長径約{mm}mm大の", ""]
place: ["{side}{lobe}", "{side}肺{lobe}", "{side}{lobe}{segment}", "{side}肺{segment}", "{side}{segment}", "{side}{lobe}の胸膜下", "{side}肺{lobe}末梢", "{side}{lobe}背側", "{side}{lobe}の縦隔側", "{side}{lobe}中枢側", "{side}肺{lobe}{segment}の胸膜直下"]

# Sentences that state none of the 16 labels, though many use their words.
opening:
  - 比較できる過去の画像はありません
  - 胸部単純CTを施行
  - 【所見】
  - 検診の胸部写真で異常を指摘されています
  - 半年前のCTと比べました
  - 造影CTです
  - 肺野：
elsewhere:
  - "{organ}に{calcification}{present}"
  - "{lung_zone}に{background}{exists}"
  - "{routine}{absent}"
  - "{organ}の石灰化{exists}"
  - "{also}{other_place}に{small}{other_lesion}{exists}"
  - "{organ}石灰化{exists}"
  - "背景肺には{background}{exists}"
  - "{other_organ}に{organ_lesion}{exists}"
  - "{routine}や{routine}{absent}"
  - "{lung_zone}の{background}は炎症後の変化と考えます"
  - "{lung_zone}に{cause}{glass}影"
  - "{organ}に石灰化"
  - "{organ}に{calcification}{absent}"
  - "石灰化した{node}{exists}"
  - "{node}は境界明瞭で、反応性と考えます"
  - "{also}{other_place}の{other_lesion}は前回と同様です"
organ: [冠動脈, 大動脈, "{node}", 大動脈壁, 胸膜, 大動脈弁, 弓部大動脈, 甲状腺, 肋軟骨, 僧帽弁輪, 脾臓, 心膜]
node: [縦隔リンパ節, 肺門リンパ節, 肺門部のリンパ節, 気管分岐下リンパ節, 腋窩リンパ節, 気管傍リンパ節]
other_organ: [肝, 甲状腺左葉, 右腎, 左副腎, 前縦隔, 肝S6, 右乳腺, 膵尾部]
organ_lesion: [境界明瞭な低吸収域, 辺縁平滑な嚢胞, 石灰化を伴う結節, 分葉状の腫瘤, 充実性結節, 境界不明瞭な低吸収域, 辺縁不整な腫瘤]
lung_zone: [両肺, 両側下葉, 両肺背側, 両側肺尖, 両側肺底部, 対側肺, 両下肺野の胸膜下]
background: [気腫性変化, "{glass}影", 網状影, "{cause}{glass}影", 索状影, 気管支拡張, ブラ, 線維化, 不整な胸膜肥厚, "淡い{glass}状の濃度上昇", 石灰化を伴う瘢痕]
cause: [重力効果による, 荷重部の, 吸気不足による, 炎症性の, 非特異的な]
routine: [胸水, リンパ節腫大, 心嚢液, 骨転移, 肺内転移, 気胸, 縦隔の有意なリンパ節腫大, 胸膜播種, 副腎腫大]
also: [このほか, その他、, また、別に, 他に, これとは別に, なお、, ""]
small: [3mmの, 微小な, 2mm大の, 小さな, 数mmの]
other_lesion: [石灰化結節, "{ground_glass}", "{solid}", 石灰化肉芽腫, 境界明瞭な結節, 辺縁平滑な結節, 空洞性結節]
# More about the nodule, with no label.
remark:
  - "{filler}"
  - "{filler}"
  - "{filler}"
  - "{filler}"
  - "{filler}"
  - "{neighbour}{touching}"
  - "{noun}は{neighbour}{touching}"
  - "{invasion}{suspected}"
  - "{invasion}{absent}"
  - "{diagnosis}{suspected}"
  - "{diagnosis}や{diagnosis}{suspected}"
  - "{stage}{suspected}"
  - "大きさは{measure}です"
  - "{measure}"
  - "{airway}{narrowed}"
  - "{noun}により{airway}{narrowed}"
  - "{diagnosis}とは断定できません"
  - "{diagnosis}の所見として矛盾しません"
  - 小さいため性状の評価は困難です
  - 内部は不均一に増強されます
  - 正確な計測は難しいです
  - 辺縁が平滑か不整かは判断できません
  - "{routine}{absent}"
  - "{spread}{absent}"
  - "他の肺野に{spread}{absent}"
  - "撮像した範囲に{spread}{absent}"
  - "前回の{short}mmから増大しています"
  - 形態に変化はみられません
# Loose talk that uses pieces of the findings' words, so that no single piece comes to mean one.
filler:
  - "{word}{word}{verb}"
  - "{noun}{particle}{word}{particle}{word}{verb}"
  - "{word}{particle}{word}{word}{present}"
  - "{diagnosis}{word}{suspected}"
  - "{noun}{word}に{word}の{word}{present}"
  - "{word}や{word}{word}{absent}"
  - "{word}{particle}{word}{particle}{word}{suspected}"
word: [部分, 周囲, 胸膜, 気管支, 突出, 肥厚, 脂肪, 間質, 閉塞, 含気, 末梢, 中枢, 内腔, 成分, 形態, 性状, 増殖, 浸潤性, 一部, 全体, 範囲, 組織, 血管, 構造, 濃度, 所見, 変化, 効果, 隔壁, 小葉, 中心, 主体, 近傍, 肺門部, 軟部, 炎症性, 粘液, 貯留, 骨, 破壊, 脂肪層, 途絶, 腫大, 経過, 画像, 評価, 分類, 因子, 混在, 拡大, 収縮, 分布, 硬化, 透過性, 区域, 状, 型, 性, 像, 部, 化, 影, 陰影, 不明, 均一, 不均一, 明らか, 整容, 平坦, 空気, 胆石, 分岐, 葉, 充満, 実質, 実測, 辺, 境, 引き続き, 既知, 結核, 淡い, 高度, 軽度, 微小, パターン, フォロー, サイズ, リンパ, スライス, ガイド, ステージ, アーチファクト, ボリューム, スクリーニング, エコー, pattern, follow, PET, lepidic, impression, in situ, thin slice, stage, volume, central, type, sign, CT]
particle: [の, は, に, が, と, へ, で, を, から, により, における, では]
verb: [しています, です, と思われます, がみられます, しており、注意が必要です, を呈しています, に及んでいます, となっています, してみえます, をお願いします, を推奨, に一致します, でしょうか, していません, と判断します]
noun: [腫瘤, 結節, 病変, 腫瘍, 同病変]
neighbour: [胸膜, 臓側胸膜, 葉間胸膜, 胸壁, 縦隔, 大動脈, 横隔膜, 肺動脈, 壁側胸膜]
touching: [に接しています, と広く接しており、浸潤が疑われます, に広範に接する, とは離れています, へ進展しています, に近接, と連続しています]
invasion: [胸膜浸潤, 臓側胸膜への浸潤, 胸壁への浸潤, 縦隔浸潤, 直接浸潤, 胸膜外脂肪層の消失, 血管浸潤, 気管支への浸潤]
diagnosis: [肺癌, 原発性肺癌, 既知の肺癌, 腺癌, 扁平上皮癌, 小細胞癌, 上皮内腺癌(AIS), 微小浸潤性腺癌, AAH, MIA, 高分化腺癌, 悪性病変, 結核腫, 過誤腫, 肺膿瘍, 真菌感染, 器質化肺炎, リンパ腫, 置換型の増殖, 原発巣]
suspected: [を疑います, が疑われます, と考えます, と思われます, の可能性があります, 疑い, が示唆されます, も鑑別に挙がります, を否定できません, に相当します, をまず考える所見です]
stage: [T1a, T1b, cT1c, T2, T3, T4, T因子はT2a, N0, N2, cT2aN1M0, M1b]
airway: [区域気管支, 中枢側の気管支, 関与する気管支, 肺静脈, 気管支内腔, 末梢の気道]
narrowed: [は閉塞しています, は狭窄しています, の途絶を認めます, は狭小化, に狭細化がみられます, は圧排されています]
spread: [転移を疑う所見, 肺転移, 活動性の病変, 異常所見, 特記すべき所見, 遠隔転移, 副腫瘍結節, 粘液栓, 有意な変化]
history:
  - "前回は{ground_glass_shadow}でした"
  - 前回と比べて変化はありません
  - 前回より増大しています
  - "以前は{past_quality}でした"
  - "前回のCTでは{past_thing}を伴っていました"
  - 大きさに著変なし
  - "初回の検査では{past_thing}は認めませんでした"
  - 新たに出現した病変です
  - 1年前のCTと比較して著変ありません
past_quality: [境界明瞭, 辺縁平滑, 境界不明瞭]
past_thing: ["{cavity}", "{air_bronchogram}", "{pleural_indentation}"]
closing:
  - 原発性肺癌を疑います
  - 3か月後の再検をお勧めします
  - 炎症性結節との鑑別を要します
  - 精査が必要です
  - 経過をみてください
  - 肺腺癌の可能性があります
  - 過誤腫や肉芽腫などの良性病変を考えます
  - 要経過観察
  - PETでの評価もご検討ください
  - 悪性は否定できません
  - 以前の画像があれば比較をお願いします
  - "{past_thing}が出てこないか、経過観察をお願いします"
  - cT1bN0M0相当
