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
  - は同定できません|は確認できない|は確認できず|を持たない
open:
  - の有無は評価困難です|の有無は評価困難|の有無は評価困難で|の有無が不明な
  - の有無は判断できません|の有無は不明|の有無は判断できず|の有無を判定できない
  - については評価が難しいです|の評価は困難|の評価は難しく|の評価が困難な
  - があるかどうかは分かりません|があるか否かは判定困難|があるかどうかは不明で|の有無が分からない
copula:
  - です|である|で|な
  - です||であり|な
  - です|||な
  - となっています|だ|で|で
  - と思われます|と考えられる|ですが|の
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
spiculated: [スピキュラ, spicula, spiculation, 棘状突起, 毛羽立ち, スピクラ, 棘状の突出, スピキュレーション, 棘状影, けば立ち, 棘状の変化]
lobulated: [notch, ノッチ, 分葉, 分葉状の凹凸, notch sign, lobulation, 分葉傾向]
air_bronchogram: [気管支透亮像, air bronchogram, エアブロンコグラム, air-bronchogram, 気管支透亮, 開存した気管支, エアーブロンコグラム, 拡張した気管支, 気管支含気像, 細気管支透亮像, 気管支の開存]
cavity: [空洞, 空洞形成, 空洞化, cavity, 空洞性変化, 小空洞, 厚壁空洞, cavitation]
calcification: [石灰化, 点状石灰化, 石灰化巣, 粗大な石灰化, calcification, 微細石灰化, 石灰化成分, 石灰沈着]
pleural_indentation: [胸膜陥入, 胸膜陥入像, 胸膜嵌入, 胸膜陥凹, 胸膜の引き込み, pleural indentation, 胸膜嵌入像, pleural tag, 葉間胸膜の陥入, 胸膜の引きつれ, 胸膜陥凹像]
inside: [内部に, "", 内部には, 病変内に, 中心部に, 結節内に, 一部に, 内部の一部に, 腫瘤内部に]
at_rim: [辺縁に, "", 辺縁には, 周囲に, 一部に, 全周性に, 辺縁の一部に]
beside: ["", "", 近傍に, 末梢側に, 外側に, 軽度の]
clearly: ["", "", 明らかな]
unlabelled_things: [脂肪成分, 血管収束像, 壊死, 衛星結節, 胸壁浸潤, 造影効果, 胸膜浸潤, 脂肪濃度, 血管の巻き込み, 気管支の途絶, 低吸収域, 胸膜との接触, 散布影, 胸膜肥厚]
and: [や, 、, と, および, ・, 及び, ならびに]
or: [や, 、, ・, および, あるいは]

# Qualities, which take a copula. `[は]` is dropped before a noun, and often elsewhere.
well_defined: ["境界[は]明瞭", "辺縁[は]明瞭", "境界[は]比較的明瞭", "境界[は]鮮明", "輪郭[は]明瞭", "辺縁[は]鮮明", "境界[は]おおむね明瞭", "周囲との境界[は]明瞭", "境界[は]ほぼ明瞭"]
ill_defined: ["境界[は]不明瞭", "辺縁[は]不明瞭", "辺縁[は]不鮮明", "境界[は]やや不明瞭", "境界[は]不鮮明", "輪郭[は]不鮮明", "境界[は]一部不明瞭", "周囲との境界[は]不明瞭", "境界[は]曖昧"]
smooth: ["辺縁[は]平滑", "辺縁[は]整", "表面[は]平滑", "辺縁[は]滑らか", "辺縁[は]比較的平滑", "輪郭[は]なめらか", "辺縁[は]スムーズ"]
irregular: ["辺縁[は]不整", "形状[は]不整", 不整形, "辺縁[は]やや不整", いびつ, "形態[は]いびつ", 不整, "辺縁[は]凹凸不整", "輪郭[は]不規則"]
unlabelled_qualities: ["内部[は]均一", "内部[は]不均一", "内部濃度[は]ほぼ均一", "増強効果[は]軽度"]
lobulated_shape: [分葉状, "辺縁[は]分葉状", "形状[は]分葉状", やや分葉状, 分葉形, "形態[は]八つ頭状"]
unlabelled_shapes: [類円形, 円形, "形状[は]楕円形", 多角形, 扁平]
solid_shape: [内部は充実性, 性状は充実型, 全体に充実性, 濃度はsolid]
part_solid_shape: [性状は部分充実型, 濃度はpart-solid, 全体として部分充実性]
ground_glass_shape: [全体がすりガラス状, 内部は均一なすりガラス濃度, 性状はすりガラス型, 濃度はpure GGO]

# What the lesion is called, with or without its opacity.
lesion: [結節, 結節影, 腫瘤, 結節性病変, 腫瘤影, 結節状陰影, 小結節, 病変, 腫瘤性病変, 陰影, nodule, mass, 孤立性結節]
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
  - "周囲に{glass}影を伴う{lesion}"
  - part solid nodule
  - "{solid_part}と{glass}成分が混在する{lesion}"
  - mixed GGO
  - "中心に{solid_part}のある{ground_glass_shadow}"
  - "部分充実型{ground_glass_shadow}"
  - "パートソリッド{lesion}"
ground_glass: ["{ground_glass_shadow}", "{ground_glass_shadow}", pure GGN, "{solid_part}を伴わない{ground_glass_shadow}", pure GGO, "{solid_part}のない{ground_glass_shadow}", "淡い{ground_glass_shadow}"]
ground_glass_shadow: ["{glass}結節", "{glass}影", "{glass}状結節", "{glass}型結節", GGN, "{glass}陰影", "限局性{glass}影", GGO, "{glass}濃度の{lesion}", "{glass}状の{lesion}", ground-glass nodule]
glass: [すりガラス, すりガラス, スリガラス, 磨りガラス, すりがらす, 擦りガラス]
solid_part: [充実部, 充実成分, 充実部分, 充実性成分, solid成分, 充実性部分, solid part]

size: ["{mm}mm大の", "径{mm}mmの", "長径{mm} mmの", "約{mm}㎜の", "{cm}cm大の", "最大径{mm}mmの", "{mm}×{short}mmの", "直径約{cm}㎝の", "{mm}mm程度の", "長径約{mm}mm大の", ""]
place: ["{side}{lobe}", "{side}肺{lobe}", "{side}{lobe}{segment}", "{side}肺{segment}", "{side}{segment}", "{side}{lobe}の胸膜下", "{side}肺{lobe}末梢"]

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
history:
  - "前回は{ground_glass_shadow}でした"
  - 前回と比べて変化はありません
  - 前回より増大しています
  - "以前は{past_quality}でした"
  - "前回のCTでは{past_thing}を伴っていました"
  - 大きさに著変なし
  - "初回の検査では{past_thing}は認めませんでした"
  - 新たに出現した病変です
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
