# The Japanese terms that the rules know, as plain words. They are model-written.
#
# To change a list, copy it into a file of your own, and name that with text.lexicon=. Your list
# replaces this one, unless it includes its own name in braces: cavity_terms: ['{cavity_terms}', 透亮域]
# Letter case and character width do not matter. A * stands for any Latin letters.

# ---- Findings that a nodule has or lacks ----

spiculated_terms: [スピキュラ, スピクラ, スピキュレーション, スピクレーション, スピキラ, スピキュレ, スピクレ,
  spicul*, spicl*, specul*, spiccul*, corona radiata, 棘状, 棘様, 刺状, 刺様, とげ状, とげ様, トゲ状, トゲ様,
  毛羽立, 毛羽だ, 毛羽た, けば立, けばだ, けばた, ケバ立, ケバだ, 毛ば立, 毛ばだ, 針状突起, 針状の突起, 針状突出,
  針状の突出, 棘形成, スピキュラー, スピキュール, 毛羽, ケバケバ, トゲトゲ, 放射状影, 放射状陰影]
lobulated_terms: [分葉, ノッチ, notch, lobulat*, lobular, 切れ込み, 切痕, 八つ頭状, 八ツ頭状, 八頭状, やつ頭状,
  くびれ, 多結節状, 多結節性, 八頭, ロブレーション, 文葉, 分様状, 分陽状]
air_bronchogram_terms: [air bronch*, エアブロンコ, エアーブロンコ, エア・ブロンコ, エアー・ブロンコ, 気管支含気,
  気管支気像, air bronchiologram, 機関支透亮, 器官支透亮]
# After 気管支, these make an air bronchogram.
lucency: [透亮, 透瞭, 透了, 透明, 透過, 含気, 空気]
cavity_terms: [空洞, 空胴, cavit*, キャビテ, キャビタ]
calcification_terms: [石灰, calcif*, カルシウム沈着, 石化, 石会化]
pleural_indentation_terms: [pleural ind*, pleural tag, pleural tail, pleural retraction, indentation,
  インデンテーション, プルーラルタグ, 陥入, 嵌入, 胸膜タグ, 胸膜尾, 胸膜引きつれ]
# After the pleura or a fissure, these make an indentation.
retraction: [陥入, 陥凹, 陥没, 嵌入, 嵌凹, 貫入, かん入, 牽引, 巻込, 巻き込, 引込, 引き込, 引きこ, ひき込, ひきこ,
  引き寄, ひき寄, 引攣, 引き攣, ひき攣, 引きつ, ひきつ, 引き連, 引連]

# ---- The margin ----

margin: [境界, 辺縁, 輪郭, 外縁, 周縁, margin, 境目, 辺緑, 境は, 境が, 協会, 教会, 返縁, 変縁, 外側縁, 内側縁]
# What the margin is said to be.
sharp: [明瞭, 明暸, 明了, 明りょう, 鮮明, 明確, クリア, シャープ, はっきり, くっきり, 鮮鋭, 明白, 判然]
blurred: [不明瞭, 不明暸, 不明了, 不明りょう, 不鮮明, 不明確, 曖昧, あいまい, ぼやけ, ぼけ, ぼんやり, 不鮮鋭,
  不明僚, 滲, にじ, 追えな, 追えま, 追えず, 不分明]
jagged: [凹凸, ギザギザ, 凸凹, 鋸歯状, ぎざぎざ]
# These need no word for the margin.
well_defined_terms: [well defined, well circumscribed, well demarcated, well marginated]
ill_defined_terms: [ill defined, ill marginated, poorly defined, poorly marginated]
smooth_terms: [平滑, 滑らか, なめらか, スムーズ, スムース, smooth]
irregular_terms: [不整, 不正形, 不規則, いびつ, イビツ, irregular, 辺縁不正, 不正な, 不定形]
# After a word for irregular, these are what is irregular, and the nodule is not.
irregular_things: [壁, 胸膜, 肥厚, 狭窄, 狭小, 造影, 増強, 濃染, 低吸収, 高吸収, 索状, 線状, 充実成, 充実部, 厚く]
degree: [やや, 軽度, 軽度の, 軽度に, わずかな, わずかに, 僅かな, 僅かに, 少し, 比較的, おおむね, 概ね, ほぼ, 一部,
  強く, 明らかな, 明瞭な]
# Words for the lesion's own outline, or for a part of it.
outline: [形, 形状, 形態, 表面, 外形, 一部, 部分, 全体, 側, 性状, 他, ほか, 残り, 残部, 大部分]

# ---- Opacity ----

glass: [すりガラス, すりがらす, すり硝子, スリガラス, スリがらす, スリ硝子, 擦りガラス, 擦ガラス, 擦りがらす, 擦り硝子,
  擦硝子, 磨りガラス, 磨ガラス, 磨りがらす, 磨り硝子, 磨硝子, 摺りガラス, 摺ガラス, 摺り硝子, 摺硝子, ground glass]
ground_glass_terms: [pure ggn, pure ggo, pure gga, non solid, 非充実]
part_solid_terms: [部分充実, 部分的充実, 部分的に充実, 部分に充実, 亜充実, 半充実, パートソリッド, パート・ソリッド,
  part solid, partly solid, partial solid, partially solid, semi solid]
# Before a word for ground glass or for a nodule, these make it part-solid.
mixed: [mixed, mix, 混合, 混合型, 混合性, 混在型]
solid_terms: [充実性, 充実型, 充実結節, 充実腫瘤, 充実影, 充実陰影, 充実製, 充実制, 充実生]
solid_part_terms: [充実径, ソリッド成分, ソリッド部, ソリッドパート, ソリッドコア, 充実域]
# After a word for solid or for ground glass, these make it a part of the lesion.
component: [成分, 部, 領域]
core: [コア, 核, 巣, 芯]
dense: [高吸収, 高濃度, 濃い, 軟部濃度, 軟部組織濃度, 濃度の高い, 吸収値の高い]
centre: [中心, 中央, 内部, 一部]
# Ground glass in one of these makes a nodule part-solid.
rim_terms: [辺縁, 周辺部, 周縁, 外縁, 外周, へり, ふち, 縁の部分, 末梢部分, 外側部分]

# ---- Names of lesions ----

lesion_terms: [腫瘤, 腫瘍, 病変, 病巣, 原発巣, 塊状影, 塊状陰影, コンソリデーション, 軟部影, 軟部陰影, 軟部域,
  軟部濃度影, 軟部濃度陰影, 軟部濃度域, 軟部組織影, 軟部組織陰影, 軟部組織域, 銭型陰影, 銭形陰影,
  コインリージョン, 菌球, 転移巣, 再発巣, ノジュール, 腫りゅう, しゅりゅう, 腫留, 腫溜, けっせつ, 結接, 塊影,
  腫塊, 占拠性病変, ケッセツ, シュリュウ]
latin_lesion_terms: [nodule, nodules, mass, tumor, tumour, ssn, psn, ggn, pggn, consolidation, coin lesion, ggns]
# These name a lesion only if they are focal, or lie at one place in the lung.
possible_lesion_terms: [ggo, gga, 肺癌, 肺がん, 腺癌, 空洞, 円形影, 斑状影, 肺腺癌, 扁平上皮癌, 小細胞癌]
# Lesions that are named by their diagnosis.
named_tumour: [肉芽腫, 結核腫, 過誤腫, カルチノイド, アスペルギローマ, 肺膿瘍]
focal_terms: [円形, 不整形, 分葉状, 限局性, 限局し]
# Shadows that are a lesion if the report takes them for a tumour, and not otherwise.
infiltrate: [浸潤影, 浸潤陰影, 浸潤性陰影, 浸潤様陰影, 肺炎様陰影, 肺炎様の陰影, 肺炎像, 濃度上昇, 濃度上昇域,
  高吸収域, 均等影, 硬化像, 異常陰影, 異常影, 濃厚影, 濃厚陰影, 浸潤巣, 浸潤性変化, 浸潤像, 肺胞性陰影,
  区域性陰影, 楔状影, 均等陰影, 含気低下域]
# Other things in a lobe that may be measured.
no_mass: [透亮, 低吸収, 欠損, 血栓, 塞栓, 動脈瘤, 拡張, 肥厚, 狭窄, 液体, 貯留, 範囲, 長さ, 幅, 深さ, 位置, 梗塞,
  気胸, 異物, コイル, マーカー, クリップ]
# This is a lesion unless the report takes it for a pneumonia, or says nothing of it.
consolidation: [consolidation, コンソリデーション]
# What a report may take a shadow for.
tumour: [癌, がん, 悪性, 腫瘍, リンパ腫, カルチノイド, 肉腫, carcinoma, cancer, adenoca]
# These make a shadow part of the background.
infection: [肺炎, 肺臓炎, 感染, 細気管支炎, 気管支炎, 誤嚥, 抗酸菌症, mac症, ntm, 肺水腫, 肺胞出血, 肺挫傷,
  無気肺, 荷重効果, 重力効果, 吸気不足, covid, pneumonia, 肺障害]
# These put a mass outside the lung.
outside_the_lung: [肺外, 胸膜外, 胸壁由来, 胸膜由来, 縦隔由来, 胸壁腫瘍, 胸膜腫瘍, 縦隔腫瘍, 胸腺腫, 胸腺癌,
  神経鞘腫, 神経原性, 神経線維腫, 中皮腫, 孤立性線維性腫瘍, 奇形腫, 軟骨肉腫, 脂肪腫, 副脾, 粉瘤, extrapleural]
# What passes for a nodule on a radiograph.
look_alike: [乳頭, ニップル, 骨島, 骨棘, 仮骨, 骨折, 肋軟骨, 肋骨, 重なり, 重複, 合成像, 偽病変, アーチファクト,
  血管影, 血管の正接, 心膜脂肪, 脂肪塊, プラーク, 皮膚, 葉間胸水, 被包化, ヘルニア]
# A lesion with one of these nouns is not one without, though they lie in one lobe.
distinct: [肉芽腫, 結核腫, consolidation, コンソリデーション]
# These make a lesion a group.
many: [多発, 散在, 散見, 多数, 複数, 数個, 数か所, 数カ所, 数ヶ所, いくつか, multiple, 点在, 集簇, 無数, 多数個,
  数か, 数ケ所, 数箇所, あちこち, 散らば]
both_lungs: [両肺, 両側, bilateral, 両上, 両下, 両葉, 左右の肺, 左右肺]
another_terms: [別に, 別の, 以外, 対側, もう1, もう一, 独立し, 別個, 新たな別]
# A lesion with one of these names is one of its own, beside the main one.
satellite: [衛星結節, 衛星病変, 衛星病巣, 娘結節, 娘病変, 副結節, 副腫瘍結節, 副病変, 散布巣, satellite,
  サテライト, 衛星巣, pm1]
all_of_them: [いずれも, 両者とも, どちらも, ともに, 共に, 両病変]
# Words that may lead up to a list's next item.
connective: [その他, そのほか, ほかに, 他に, また, さらに, 加えて, なお, 一方, ほか, 他, 別に, 次いで, 同様に,
  このほか, この他, そのほかに, その他に]
same_lobe: [同葉, 同一肺葉, 同じ, 同区域, 近傍, その, 周囲, 同肺葉, 同一葉, 衛星, 娘結節, satellite, 周り, 隣接,
  これに接]
# Where one thing lies beside another.
vicinity: [周囲, 周り, まわり, 周辺, 近傍, 近く, そば, 隣, 頭側, 尾側, 腹側, 背側, 内側, 外側, 末梢, 末梢側,
  中枢, 中枢側, 肺門側, 上方, 下方, 前方, 後方, 直上, 直下, 手前, 奥, 後ろ, 横, 脇]
# Ground glass after one of these lies near the lesion, and is no part of it.
apart_terms: [周囲, 周り, まわり, 付近, 近傍, 近く, 遠位, 末梢側, 末梢の, 末梢に, より先, より末梢, より遠位,
  背景, 下流]
# Causes of ground glass that is no part of a lesion.
caused_terms: [二次性, 二次的, 閉塞性, 閉塞に, 出血, 穿刺, 生検後, 荷重, 重力, 吸気不足, 吸気不良, うっ血,
  吸い込み, 随伴性, うっ滞]
largest_terms: [最大, 最も大き, 一番大き]

# ---- Words for and against a lesion being the main one ----

main_lesion: [主病変, 主病巣, 原発巣, 標的病変, 関心病変, 指摘の, 精査対象, 既知]
malignant_terms: [がん, 悪性, 腫瘍性]
worrying_terms: [不整, 新規, 出現]
large: [腫瘤, mass]
small: [小結節, 微小, 小さい結節, 小さな結節]
secondary_terms: [陳旧, 肉芽腫, 瘢痕, 肺内リンパ, 非特異, consolidation]

# ---- The lung, its background, and other organs ----

lobe_terms: [上葉, 中葉, 下葉, 舌区, 上区]
other_structure_terms: [縦隔, 腋窩, 鎖骨, 食道, 胸腺, 横隔膜, 胸壁, 胸水, 胸腔, プラーク, 乳腺, 乳房, 皮下, 皮膚,
  冠動脈, 冠状動脈, 前下行枝, 回旋枝, 大動脈, 動脈, 静脈, 血管壁, 弁輪, 帽弁, 尖弁, 心臓, 心膜, 心嚢, 心筋, 心拡,
  心大, 頸部, 甲状腺, 扁桃, 咽頭, 喉頭, 耳下腺, 脳, 腹部, 腹水, 肝, 胆嚢, 胆のう, 胆管, 胆石, 膵, 脾, 腎, 胃, 腸,
  子宮, 卵巣, 前立腺, 膀胱, 肋骨, 肋軟骨, 胸骨, 肩甲骨, 上腕骨, 溶骨, 造骨, 肋間, 椎間, 脊柱, 脊髄, 椎弓, 棘突起,
  横突起, 後腹膜, 腹腔, 腹膜, 腹壁, 骨盤, 腸間膜, 背部, 前胸部, 側胸部, 心横隔, 心房, 心室, 胸膜外, 胸郭, 顎下腺,
  精巣, 尿管, 門脈, 乳頭陰影, 頚部, 頚椎, 頭蓋, 大腿, 瘤壁, 臀部, 殿部, 上腕, 前腕, 上肢, 下肢, 下腿, 鼠径, 上顎,
  下顎, 眼窩, 副鼻腔, 側頭, 肩関節, 股関節, 後頭, 腰部, 会陰, 仙骨, 恥骨, 坐骨, 大網, 虫垂, 尿道, 下垂体, 舌根,
  声帯, 神経孔, 奇静脈弓, 胸管, 横隔膜脚, 気管内,
  頭部, 脈絡膜, 網膜, 眼球, 眼底, 胸筋, 広背筋, 僧帽筋, 腰筋, 髄膜腫, 硬膜, 口腔, 歯肉, 鼻腔]
latin_organ_terms: [coronary, aort*, liver, adrenal*, renal, kidney*, thyroid*, lymph*, mediastin*, effusion*,
  ao, gb, cac, lad, rca, lcx, svc, ivc, rib, ribs, spleen, pancrea*, breast*, bone*]
spine: [胸椎, 腰椎, 頸椎, 脊椎, 椎体]
# A lung lesion does not merely lie beside one of these.
distant_organs: [腎, 膵, 脾, 胆嚢, 子宮, 卵巣, 前立腺, 膀胱, 甲状腺, 乳腺, 乳房, 腸, 脳, 肝, 皮膚, 皮下, 前胸部,
  腋窩, 頸部, 頚部, 背部, 横隔膜脚, 気管内, 頭部, 脈絡膜]
# What the lung may have that is no nodule.
other_lung: [無気肺, 虚脱, 肺炎, 肺臓炎, 浸潤影, 間質, 網状, 索状, 線状, 粒状影, 気腫, ブラ, 嚢胞, 蜂巣, 蜂窩,
  線維化, 瘢痕, 気管支拡張, 気管支拡張症, 気管支壁, 胸膜肥厚, 胸膜の肥厚, リンパ管症, 肺水腫, うっ血, 背景, 術後,
  陳旧性, モザイク, 粘液栓, bulla, pneumoni, atelecta, mucoid, emphysema, honeycomb, reticula, 分葉不全,
  不全分葉, 過分葉, 分葉異常, 放射線肺, 小葉間隔壁, 分岐状影, 照射後変化, 治療後変化, 偽像, 線維症]
# These make ground glass, or the like, part of the background.
diffuse_terms: [両肺, 両側, 両上, 両下, びまん, 瀰漫, 広範, 広が, 散在, 散見, 多発, 地図状, 荷重, 重力, 吸気不足,
  吸気不良, 優位, 周囲, 周辺, 非特異, 炎症性の, 出血, 小葉中心性, 斑状に, 非区域性, 汎小葉, 下肺野, crazy,
  小葉単位, 小葉性]
# Things other than a lung lesion that the next sentences may go on to describe.
other_mass_terms: [吸収域, 嚢胞, 浸潤影, 結石, 無気肺, 虚脱]
# Other things in the chest that may have a shape or a finding of their own.
neighbour_terms: [胸膜, 葉間, 血管, 気管支, 脂肪層, 脂肪織, 脂肪組織, リンパ, ステープル, ステント, クリップ,
  縫合]
# How a lesion meets a structure, after に, と or へ: 胸壁に接する.
touches: [接, 近接, 隣接, 浸潤, 及, およ, 沿う, 連続, 一塊, 達, 進展, まで, 沿っ, 沿い, 面し, 面す, 重な, 囲ま,
  挟ま, 向か, 連な, つなが, 癒着, 隠れ, 平行, は離れ, 隣り合, 隣合, 近い, 寄り添, 乗, 巻き, 寄っ, 食い込, かぶ,
  触れ, ふれ, 密着, 当た, 当接, 突出, はまり込, 入り込]
# What a lesion does to a structure, after を: 気管を圧排する.
acts_on: [伴, 圧排, 巻込, 巻き込, 取り囲, 閉塞, 破壊, 背景, 圧迫, またい, またぐ, 跨, 越え, 超え, 介し, 貫, 挟,
  狭窄, 除い, 除く, 合併, 含む, 内包, 引き込]
# After a structure, these make it only a landmark: 横隔膜直上.
landmark: [寄り, 条件, 直上, 直下, 下の, 近傍, 付近, 周囲の, レベル, 浸潤, のため, の影響, より, と比]

# ---- Affirming, denying and doubting ----

# The stems of verbs that state a finding, or deny it with a negative ending.
verb_terms: [認, 認め, みとめ, 伴, ともな, 見当た, 見受け, 指摘, 確認, 同定, 観察, 描出, 検出, 呈, 示唆, 持,
  存在, 出現, 生じ, 目立, 疑, 考え, 見つか, 見いだ, 見出, 視認, 形成, 写っ, 映っ, 証明, ござい, 現れ, 付随, 内包,
  随伴]
affirmed_terms: [陽性, 著明, 顕著, 散在, 散見, 混在, 主体, アリ, 該当あり, に過ぎ, にすぎ,
  しかな, しかあり, しか認め, しかみられ, しか見られ]
denial_terms: [陰性, 欠く, 欠き, 欠い, 欠如, 消失, 消退, 否定的, いいえ, 閉じ, 非該当, 該当せず, 閉鎖, ナシ,
  消え, 埋まっ, 偽陽性, 該当なし, 該当しな, ゼロ, 皆無, に欠け]
# Denying one of these denies the finding that it would show: 空洞と言える所見はない.
evidence: [様子, 所見, 像, 形跡, 印象, 徴候, 兆候, もの, 部分, 領域, 構造, ほどのもの, 程のもの, 陰影]
# Denying one of these affirms the finding: 石灰化に著変なし.
alteration: [著変, 変わり, かわり, 増大, 縮小, 増加, 増悪, 増減, 消失, 改善]
unchanged_terms: [不変, 同様, 残存, 矛盾し, 矛盾せ]
open_question_terms: [有無, かどうか, か否か, 可能性, かもしれ, かも知れ, でしょうか, わけでは, とは限ら, わから,
  わかりませ, わかりにく, わかりづら, わかりかね, 場合, に注意, に留意, 疑問, 未評価, 未記入, 未確認, 未判定, 判定保留, 評価対象外, n/a, 不詳, 何とも,
  なんとも, 保留, 微妙, 言い切れ, いい切れ, 断じ, 確定でき, 確信, 自信, 不確か, 不確実, ともとれ, とも取れ,
  ともつか, ようなら, のなら, だとし, とすると, 言及でき, 定かで, 決めかね, 判じ, 迷い, 迷う, 悩まし, 記載なし,
  記入なし, 未記載, 空欄, 未入力, 未選択, 未回答]
# One of each list leaves a finding open: 評価は困難.
judging: [評価, 判定, 判断, 判別, 判読, 鑑別, 区別, 同定, 確認]
difficult: [困難, 不能, 不可, 不十, 難し, しにく, しづら, しがた, しかね, 出来な, 出来ま, つかな, つきま, つかず,
  控え, 避け, 及ばな, 限界, 無理]
# These affirm a finding, but as the writer's best reading.
tentative: [疑, 思わ, 思い, 考え, 印象, ようで, ように, ようだ, 様, 示唆, らしい, らしく, そう]
# Among a lesion's words, these raise a doubt that it is there.
maybe_gone_terms: [消失, 消退, 切除後, 切除さ, 摘出, 術後, 肺外, とのこと, やすい]
# These show that a sentence speaks of nodules in general.
general_terms: [一般に, 一般的に, 一般的な, 一般論, 典型的には, 典型例では, 教科書的, ガイドラインでは,
  ガイドライン上, ガイドラインによ, 基準では, とされ, と言われ, といわれ, 知られて, 報告されて, が特徴, が典型,
  指針では, 指針によ, 学会の, 規約では, 規約上, 定型文, 早見]

# ---- Time ----

earlier_terms: [前回, 前々回, 以前, 当時, 当初, かつて, 過去, 前医, 他院, 初回, 初診, 初診時, ベースライン, 発見時, 昨年, 去年,
  先月, 治療前, 照射前, 術前, 療法前, 投与前]
now: [今回, 現在, 本日, 本検査, 現時点, 今は]
# In a case report, these name the study being described, unless it goes on to a later one.
first_study: [術前, 初診時, 初診, 治療前, 初回, 発見時, 前医, 他院, 当初, 照射前, 療法前, 投与前]
# Where a shadow was first seen, before the patient was referred.
referrer: [写真, x線, レントゲン, xp, 前医, 他院, 健診, 検診, 紹介状, 心陰影]
# What is said after one of these is not said of the CT.
other_examination: [摘出標本, 切除標本, 手術標本, 肉眼所見, 肉眼的, 組織学的, 気管支鏡で, 気管支鏡検査で,
  気管支鏡所見, 術中所見, 胸腔鏡所見, 病理, 組織診, 割面では, 割面は, 検体]

# ---- Headings ----

request_heading_terms: [目的, 検査目的, オーダ, オーダー, オーダコメント, オーダーコメント, オーダ内容,
  オーダー内容, 主訴, 既往, 既往歴, 病歴, 現病歴, 紹介理由, 病名, 臨床診断, 臨床診断名, 臨床情報, 臨床経過,
  臨床病名, 臨床所見, hx, history, indication, tech, technique, 依頼票, 検査依頼票, 依頼文, 経緯, 検査理由,
  プロトコル, request]
advice_heading: [参考, 参考情報, 参考文献, 推奨, 推奨事項, 備考, 注, 注記, 注釈, 方針, ガイドライン, 判定基準,
  用語の説明, 用語説明, 用語解説, 解説, お知らせ, 凡例, ご案内, 出典, 文献, 引用文献]
lung_heading_terms: [胸部, 気道, lung, lungs, chest]
organ_heading_terms: [肺門, 胸膜, 心, 血管, 骨盤, 軟部, 軟部組織, 頭, heart, bone, bones, neck, abdomen, pleura, other, others]
impression_heading: [診断, 診断名, 印象, 結論, まとめ, 総括, impression, conclusion, imp, dx, 診断結果, 総合所見,
  総合診断, diag, diagnosis]
findings_heading: [所見, 結果, finding, findings, fx, フリーコメント]
# Words that a heading may also hold.
heading_filler: [画像, 読影, 単純, 造影, ct, hr, 条件, 上, 下, 大, 副, 部, 臓, 臓器, 領域, その他, および, 及び,
  系, 記載箇所あれば, より, 転記, から, 経過, 今回, 本日, の]
# The question of a form that asks where the lesion lies.
place_fields: [部位, 位置, 局在, 場所, 占拠部位, 占居部位, 存在部位, 左右, 側, 肺葉, 区域, 葉]
# The answers to a form's questions.
answer_terms: [あり, なし, 有, 無, 有り, 無し, アリ, ナシ, はい, いいえ, 陽性, 陰性, 不明, 未評価, 評価不能,
  評価困難, 該当, 非該当, 該当なし, 該当あり, 認める, 認めない, 認めず, y, n, yes, no, 'true', 'false']

# ---- Words that say nothing of the labels. Any other word near a lesion raises a doubt. ----

familiar_terms: [
  それぞれ, 部位, 前者, 後者, 充実, 整形,
  外観, 外形, 形態, 印象, 構築, 特徴, 部分, 以上, 以下, 以外, 未満, 一塊, 一致, 形成, 消失, 多発, 主, 座, 舌, 幹, 分, 判断, 有意,
  正常, 軽度, 構造, 組織, 自体, 施行, 相談, 残存, 少, 出, 先, 層, 寄, 沿, 超, 越, 占, 弱, 難, φ,
  認, 見, 示, 呈, 伴, 有, 無, 疑, 考, 思, 指摘, 確認, 同定, 観察, 描出, 存在, 出現, 所見, 像, 影, 陰, 大, 径, 長, 短, 約, 程度,
  状, 性, 型, 様, 部, 内, 外, 側, 的, 化, 形, 一,
  肺, 葉, 区, 域, 野, 尖, 底, 門, 右, 左, 両, 上, 中, 下, 背, 腹, 前, 後, 末梢, 枢, 胸, 膜, 直, 間, 裂, 心, 央, 周, 囲, 近, 傍,
  辺, 縁, 境界, 位置, 主座, 全, 体, 最, 小, 微, 巨, 粗,
  癌, がん, 原発, 腺, 扁平, 皮, 細胞, 悪, 良, 転移, 浸潤, 炎, 症, 陳旧, 既知, 相当, 矛盾, 可能, 否定, 鑑別, 示唆, 第, 強, 積極,
  病, 変, 巣, 腫, 瘍, 瘤, 結, 節, 因子, 分類, 期, 精査,
  回, 今, 比, 較, 同, 増, 縮, 減, 著, 不, 傾向, 新, 規, 経過, 願, 勧, 推奨, 検, 討, 生, 査, 評価, 明, 困難, 造, 効果, 均, 濃,
  淡, 度, 吸収, 低, 高, 軟, 壊死, 接, 広, 連続, 及, 進展, 突出, 閉塞, 狭,
  類, 円, 球, 楕, 限局, 単, 孤立, 多, 数, 個, 散, 在, 複, 軽, 若干, 特, 記, 異常, 他, 別, 含, 気, 管, 支, 血, 収束, 貫通, 壁,
  厚, 肥, 脂肪, 成分, 画, 面, 断, 年, 月, 日, 半, 時, 点, 現, 方, 臨床, 測, 計, 値,
  緩徐, 徐々, 急速, 急激, 次第, 漸次, 経時, 週,
  サイズ, フォロー, フォローアップ, カテゴリー, リンパ, スライス, シリーズ, レベル, おおむね]

# ---- Change since the last study. ----

stable_terms: [不変, 横ばい, 横這い, 同大, 同サイズ, 安定, stable, no change, unchanged, 変わらず, かわらず,
  相変わらず, 同じ大きさ, 据え置き, 以前のまま, 従来どおり, 従来通り, no interval change, 従前どおり, 従前通り, 前回どおり, 前回通り, 変化ナシ, 前回のまま, 誤差の範囲, 誤差範囲, 大きさを保, サイズを保, 大きさを維持, 現状維持, 固定して,
  昨年どおり, 昨年通り, 大きさを変えず, 大きさを変えること]
larger_terms: [増大, 拡大, 大きくな, 増悪, 成長, 増径, サイズアップ, 大型化, 倍増, 育っ, 倍に, 倍の, 大きさを増, 径を増, 増して, 増えて]
smaller_terms: [縮小, 小さくな, 退縮, 縮ん, サイズダウン, 小型化, 半減, 減って, 減じ]
new_terms: [新規, 新た, 新出, 新しく, 新しい, 新病変, 出現, 初出, 現れ, new, 新生, 新発, 初めて, はじめて, 加わ, 発生して, 発生しま, 生じて, 生じました, あらた, 出てき, 顕在化]
# What else of a lesion may change, or be new.
changing_terms: [濃度, 吸収値, 集積, 個数, 造影効果, 壁肥厚, 胸水, 浸潤, 無気肺, リンパ節]

# ---- Lists, and words that point back. ----

side_terms: [右, 左]
crowd: [多発, 散在, 散見, 多数, 複数, 数個, 無数, びまん, いくつか, 両肺, 両側, 小葉中心, 優位, 中心に, 主体, 集簇, 最大で]
lesion_joint_terms: [のほかに, のほか, の他に, の他, とともに, と共に, に加えて, に加え, に付随して, に接して, に隣接して, および, 及び, ならびに]
opposite_side: [対側, 反対の肺, 他側]
count_terms: [2個, 3個, 4個, 5個, 2つ, 3つ, 4つ, 二つ, 三つ, 二個, 三個, ふたつ, 2箇所, 3箇所, 2か所, 3か所, 2カ所, 3カ所,
  2ヶ所, 3ヶ所, ずつ, 左右の, 左右に, 2病変, 3病変]
another_view: [条件, ウィンドウ, ウインドウ, window, hrct, 高分解能, 薄層, thin, tsct, 再構成, mpr, mip, pet, fdg, 集積, 造影, 単純ct,
  冠状断, 矢状断, 腹臥位, 呼気, mri, 動脈相, 平衡相, 早期相, 遅延相, 後期相, 拡大像, 関数, 同部, 一致]
radiograph: [x線, エックス線, レントゲン, xp, x-p, 単純写真, 胸部写真, 胸写, cxr, スカウト, 位置決め]

# ---- Addenda and corrections. ----

addendum_terms: [追記, 加筆, 補記, 追補, 補足, 補遺, 付記, 追加報告, 追加所見, 追加レポート, 追加コメント, 追加読影, 追伸, 二次読影, 再読影,
  ダブルチェック, 指導医, 確定医, 確定報告, 最終報告, addendum]
correction_terms: [訂正, 修正, 正誤, 改訂, 再発行, correction]
error_terms: [誤, 間違, まちが, 正しくは, 取り違, 取違, ミス, 実際は, 実際には, 再計測, 再測定, 測り直, 見直, 再検討, 再評価, 再確認, 撤回,
  読み替え, 変更, 改め, 失礼, 逆]
