// The page's words. It is written in English, and `say` looks up the Japanese.
"use strict";

const LANGUAGE = navigator.languages.map((tag) => tag.slice(0, 2)).find((code) => ["ja", "en"].includes(code)) ?? "en";

const JAPANESE = {
  // The page
  "Reports": "レポート",
  "Positions": "位置",
  "Images": "画像",
  "Your name": "お名前",
  "It is saved with each decision. Use the same one every time.": "判定と一緒に保存されます。毎回同じ名前を使ってください。",
  "Start": "開始",
  "Close": "閉じる",
  "Loading…": "読み込み中…",
  "Saved {0}": "{0} を保存しました",
  "Undone": "取り消しました",
  "Undo": "取り消す",
  "Skip": "後回し",
  "Nothing is left in this queue.": "すべて完了しました。",
  "The next training run uses these decisions.": "判定は次回の学習にそのまま使われます。",
  "Show the {0} skipped": "後回しにした {0} 件を表示",
  "The server does not answer. All that it confirmed is saved. Start it again, and open the new link.":
    "サーバーが応答しません。保存済みの判定は残っています。再起動して、新しいリンクを開いてください。",

  // Reports
  "Accept": "確定",
  "Switch a label": "ラベル切替",
  "Other lesion": "病変を切替",
  "Random sample": "無作為抽出",
  "Confidence {0}": "確信度 {0}",
  "Labels from your table": "表のラベルを表示中",
  "Lesion {0}": "病変 {0}",
  "changed": "変更",
  "Labeller's accuracy": "自動ラベルの正解率",
  "Reports with every label right, in a random sample ({0} of {1} checked).": "全ラベルが正しかった割合（無作為抽出 {1} 件中 {0} 件を確認済み）",
  "Latest uncertain reports": "直近の不確かなレポート",
  "{0} of {1} right": "{1} 件中 {0} 件が正解",
  "Once these are right as often as the sample, you can stop.": "無作為抽出と同程度の正解率になれば、終了の目安です。",
  "{0} reports are still to be ranked.": "残り {0} 件を順位付け中です。",
  "no nodule": "結節の記載なし",
  "empty": "本文なし",
  "other language": "別の言語",
  "If most reports are in this language, start again with another data.language.": "この言語のレポートが多い場合は、data.language を変えて起動し直してください。",
  "it is unclear whether a lesion lies in the lung": "肺の病変かどうかはっきりしません",
  "a term stands alone": "用語だけが単独で書かれています",
  "a label stands beside an unknown word": "ラベルの隣に未知の語があります",
  "a description of it gave no label": "ラベルにならなかった記述があります",
  "a label may be another lesion's": "別の病変のラベルかもしれません",
  "a label stands near a denial or a doubt": "ラベルの近くに否定や疑いの表現があります",
  "a label stands near another structure": "ラベルの近くに別の構造物の記述があります",
  "an addendum amended it": "追記で訂正されています",
  "a lesion was skipped": "読み飛ばした病変があります",
  "something measured was skipped": "読み飛ばした計測値があります",
  "a description has no lesion": "病変に結び付かない記述があります",
  "a term in its sentences was skipped": "文中に読み飛ばした用語があります",
  "a term after it was skipped": "後続の文に読み飛ばした用語があります",
  "another lesion may be the main one": "別の病変が主病変かもしれません",
  "it has no size": "大きさの記載がありません",
  "it has no place": "部位の記載がありません",
  "it is not called a nodule or mass": "結節・腫瘤とは書かれていません",
  "it may be denied, or gone": "否定または消失の可能性があります",
  "it may be two lesions": "2 つの病変かもしれません",
  "its statements disagree": "記述が矛盾しています",
  "its opacity is pieced together": "濃度を複数の記述から推定しました",
  "its labels may be only some nodules'": "一部の結節だけの所見かもしれません",
  "a label may be something else's": "別の対象の所見かもしれません",
  "it is laid out in an unusual way": "書式が通常と異なります",
  "unknown words": "未知の語",

  // Positions
  "Place here": "この位置で確定",
  "Confirm": "承認",
  "Reject": "却下",
  "Not found": "見つからない",
  "Candidate": "候補",
  "Diameter": "径",
  "Other list": "リスト切替",
  "Unplaced {0}": "未配置 {0}",
  "Spot check {0}": "自動配置 {0}",
  "Whole report": "レポート全文",
  "Your click": "クリック位置",
  "Measuring…": "計測中…",
  "Click the lesion in any view.": "いずれかの断面で病変をクリックしてください。",
  "No nodule is outlined here. Click again, or set the diameter with − and +.": "輪郭を抽出できません。クリックし直すか、− と + で径を指定してください。",
  "The report names the other lung, so this nodule would get none of its labels.": "レポートの記載と左右が逆です。この結節にはラベルが付きません。",
  "no candidate fits": "記載に合う候補がありません",
  "more than one candidate fits": "記載に合う候補が複数あります",
  "the report singles out none of several nodules": "複数の結節のどれかが特定されていません",
  "the report gives no side, size or image number": "左右・大きさ・画像番号の記載がありません",
  "left": "左",
  "right": "右",
  "upper lobe": "上葉",
  "middle lobe": "中葉",
  "lower lobe": "下葉",

  // Images
  "Save": "保存",
  "Present, unsure, absent": "あり・不明・なし",
  "present": "あり",
  "absent": "なし",
  "unsure": "不明",
  "train": "学習用",
  "val": "検証用",
  "test": "テスト用",
  "Validation and test: {0} of {1} rated": "検証・テスト用：{1} 件中 {0} 件を評価済み",
  "Agreement": "一致度",
  "Agreement between {0} raters": "評価者 {0} 名の一致度",
  "No nodule has been rated by two people yet.": "2 名以上が評価した結節はまだありません。",
  "Class": "所見",
  "Pairs": "ペア数",
  "Same answer": "一致率",

  // The viewer
  "Slice": "スライス",
  "Window": "表示条件",
  "Zoom": "拡大",
  "Image {0}": "画像 {0}",
  "axial": "横断像",
  "coronal": "冠状断像",
  "sagittal": "矢状断像",
  "lung": "肺野",
  "soft tissue": "縦隔・軟部",
  "bone": "骨",

  // The built-in labels and classes
  "ill defined": "境界不明瞭",
  "well defined": "境界明瞭",
  "irregular": "辺縁不整",
  "smooth": "辺縁平滑",
  "spiculated": "スピキュラ",
  "lobulated": "分葉状",
  "solid": "充実型",
  "part solid": "部分充実型",
  "ground glass": "すりガラス型",
  "air bronchogram": "気管支透亮像",
  "cavity": "空洞",
  "calcification": "石灰化",
  "pleural indentation": "胸膜陥入",
};

function say(english, ...values) {
  const words = LANGUAGE === "ja" && Object.hasOwn(JAPANESE, english) ? JAPANESE[english] : english;
  return words.replace(/\{(\d)\}/g, (_, at) => values[at].toLocaleString(LANGUAGE));
}

function nameOf(label) {
  const [, finding, stance] = label.match(/^(.*?)(?:_(present|absent))?$/);
  return [finding.replaceAll("_", " "), stance].filter(Boolean).map((part) => say(part)).join(" ");
}

function placeOf({ side, lobe, size_mm }) {
  const place = [side, lobe && `${lobe} lobe`].filter(Boolean).map((part) => say(part));
  return [place.join(LANGUAGE === "ja" ? "" : " "), size_mm && `${size_mm} mm`].filter(Boolean).join(" ");
}
