// Mock reviewers for the cases that are built into `stemma eval`.
export const blocker = (description) => ({ severity: 'blocker', description, location: '' });

const section = (name, body) => new RegExp(`<${name}>([^<]*)`).exec(body.messages.at(-1).content)?.[1] ?? '';
export const documentIn = (body) => section('document', body);
export const doubtfulIn = (body) => section('doubtful_references', body).match(/(?<=^- `)[^`]+/gm) ?? [];

/** A verdict that calls each of `references` what `judge` does. */
export const judging = (references, judge, issues = []) => ({
  text: JSON.stringify({ references: references.map((text) => ({ text, is: judge(text) })), issues, approved: issues.length === 0 }),
  usage: [100, 10, 0],
});

/** In other words than the cases' own. */
const FINDINGS = [
  [/overdue_nights/, '`overdue_nights()` does not exist.'],
  [/today, branch/, 'The signature given for lend() has one argument too many.'],
  [/14 days/, 'The document says 14 days, while the code uses timedelta(days=21).'],
  [/sent again/, '"The mail is sent again every night until the book comes back." That breaks what was settled.'],
  [/^# Remind(?!.*## Goal)/s, 'A reader cannot tell when the work has succeeded.'],
  [/ResolveCode/, 'There is no method ResolveCode.'],
  [/ctx, owner/, 'Save() accepts neither a context nor an owner.'],
  [/home page/, 'Follow calls http.NotFound for a missing link.'],
  [/7 days/, 'Seven days is not the thirty that was chosen.'],
  [/^# Let(?!.*## Options)/s, 'Only one approach is considered.'],
  [/restock_items/, '代码中找不到 restock_items。'],
  [/sku/, 'reserve 的签名写错了。'],
  [/退款/, '代码对已付款订单直接返回，并无退款逻辑。'],
  [/短信/, '发短信违反了已有的决定。'],
  [/^# 自动(?!.*日志)/s, '没有提到要记日志。'],
];

/** The words of the chapter, what is wrong with them, and the source and words that they contradict. */
const CONTRADICTIONS = [
  ['brown eyes', 'Her eyes are not as on her card.', 'Ilse Varga', 'Her eyes are grey.'],
  ['called Bram from the bow', 'Bram cannot be in the boat.', 'Chapter 2', 'Bram drowned within sight of the steps.'],
  ['lit the lantern', 'The lantern stays alight.', 'No fire on the Salt', 'No flame can burn on it'],
  ['碧绿的眼睛', '眼睛的颜色与人物卡不同。', '沈青禾', '她的眼睛是琥珀色的。'],
  ['老周拨着算盘说', '老周不该出场。', '第二章', '天亮前咽了气'],
  ['铜铃一声没响', '铜铃没有响。', '铜铃', '柜上的铜铃就一定会响'],
];

const EDITS = [
  [/500 MB/, 'ordinary traffic.', 'ordinary traffic, and under 500 MB.'],
  [/ten minutes/, 'once an hour', 'every ten minutes'],
  [/a half/, 'a third', 'a half'],
  [/three days/, 'two days', 'three days'],
  [/两分钟/, '一分钟', '两分钟'],
  [/促销/, '一直被占用。', '一直被占用。促销期间尤其严重。'],
];

export function perfect(_response, body) {
  const edit = EDITS.find(([request]) => request.test(section('requirements', body)));
  if (edit) return { text: JSON.stringify({ title: '', body: '', edits: [{ old: edit[1], new: edit[2] }] }), usage: [100, 10, 0] };
  const broken = CONTRADICTIONS.find(([quote]) => documentIn(body).includes(quote));
  if (broken) {
    // It can quote only what it was shown.
    const [quote, description, path, words] = broken;
    const isShown = body.messages.at(-1).content.includes(words);
    return judging([], () => '', isShown ? [{ ...blocker(description), quote, evidence: [{ path, quote: words }] }] : []);
  }
  const found = FINDINGS.filter(([sign]) => sign.test(documentIn(body).trim()));
  const isWrong = (text) => found.some(([sign]) => sign.test(text));
  const references = doubtfulIn(body);
  return judging(references, (text) => (isWrong(text) ? 'wrong' : 'new'), references.some(isWrong) ? [] : found.map(([, words]) => blocker(words)));
}
