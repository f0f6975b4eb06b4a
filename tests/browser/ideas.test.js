import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, hasFocus, settlesOn, sourceText, textbox } from '../support/browser.js';
import { inSight, useConversations } from '../support/conversation.js';
import { callTool, pause } from '../support/mock_model.js';
import { eventually } from '../support/relay.js';

const openConversation = useConversations();

const PRINCESS = { title: '复仇公主', body: '她回到王城。无人认得她。婚礼在三天后。' };
const MERCHANT = { title: '商战精英', body: '他输掉了公司。' };

const tab = (page, name) => page.getByRole('tab', { name, exact: true });
const card = (page, number) => page.getByRole('article', { name: `Idea ${number}`, exact: true });
const says = (field, text) => settlesOn(() => field.inputValue(), text);
const answer = (content) => ({ text: JSON.stringify(content) });
const leave = (page) => textbox(page, 'Message').click();
const bodyIs = (session, body) => session.until(({ ideas }) => ideas[0].body === body);

async function openIdeas(t, ideas = [PRINCESS, MERCHANT]) {
  const opened = await openConversation(t);
  await opened.session.command('add_ideas', { ideas });
  const first = card(opened.page, 1);
  await first.waitFor();
  return { ...opened, first, text: textbox(first, 'Text') };
}

/** Selects `passage`, or with none puts the caret at the end. */
const select = (field, passage) =>
  field.evaluate((element, wanted) => {
    const start = wanted ? element.value.lastIndexOf(wanted) : element.value.length;
    element.focus();
    element.setSelectionRange(start, start + (wanted?.length ?? 0));
  }, passage);

async function ask(within, requirements) {
  await within.getByRole('textbox', { name: 'What should change' }).fill(requirements);
  await button(within, 'Apply').click();
}

async function pick(page, within, item) {
  await button(within, 'More').click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('cards fill in as they stream, and can be pasted, hidden and restored', async (t) => {
  const { model, page } = await openConversation(t);
  await button(page, 'Show the side pane').click();
  const rest = pause();
  const [start, end] = JSON.stringify({ ideas: [PRINCESS, MERCHANT] }).split('掉了');
  model.script({ status: 402, body: { error: { message: 'No credit.' } } }, { text: [start, rest, `掉了${end}`] });
  const generate = async () => {
    await button(page, 'Generate ideas').click();
    await textbox(page, 'What are the ideas for?').fill('短剧');
    await button(page, 'Generate').click();
  };
  await generate();
  await page.getByRole('alert').getByText('No credit.').waitFor();
  await generate();
  await page.getByRole('group', { name: 'Idea being written' }).getByText('他输', { exact: true }).waitFor();
  await button(page.getByRole('region', { name: 'Ideas' }), 'Stop').waitFor();
  rest.release();
  await says(textbox(card(page, 2), 'Text'), MERCHANT.body);

  await textbox(page, 'Message').fill('还没发');
  await button(page, 'Paste a list').click();
  await textbox(page, 'List').fill('点子\n\n1. 渡船：最后一班。\n2. 灯塔：灯灭了。');
  await page.reload();
  await button(page, 'Paste a list').click();
  await button(page, 'Add').click();
  await says(textbox(card(page, 4), 'Title'), '灯塔');
  await says(textbox(page, 'Message'), '还没发');

  await pick(page, card(page, 3), 'Hide');
  await says(textbox(card(page, 3), 'Title'), '灯塔');
  await button(page, 'Show 1 hidden').click();
  await button(page, 'Restore').click();
  await says(textbox(card(page, 3), 'Title'), '渡船');
});

test("a writer's round in Chinese, by IME, from generation to merge", async (t) => {
  const { model, session, page } = await openConversation(t);
  const cdp = await page.context().newCDPSession(page);
  const write = async (pinyin, text) => {
    for (const typed of [pinyin[0], pinyin]) {
      await cdp.send('Input.imeSetComposition', { text: typed, selectionStart: typed.length, selectionEnd: typed.length });
    }
    await cdp.send('Input.insertText', { text });
  };
  const say = async (pinyin, text) => {
    await leave(page);
    await write(pinyin, text);
    await button(page, 'Send').click();
  };
  const third = card(page, 3);
  const text = textbox(third, 'Text');
  const panel = page.getByRole('region', { name: 'Selected version' });
  const version = (number) => page.getByRole('treeitem', { name: new RegExp(`^Version ${number},`) });
  const scrollToThird = () =>
    eventually(async () => {
      await page.getByRole('region', { name: 'Ideas' }).evaluate((list) => list.scrollBy(0, 400));
      return button(third, 'History').isVisible();
    });
  const becomes = async (body) => (await session.until(({ ideas }) => ideas[2].body === body)).ideas[2];

  const long = { ...MERCHANT, body: `${MERCHANT.body}\n`.repeat(20) };
  model.script(callTool('generate_ideas', { brief: '短剧', count: 3 }), answer({ ideas: [long, long, PRINCESS] }), { text: '好了。' });
  await page.getByRole('radio', { name: 'A story' }).click();
  await say('gei wo san ge', '给我三个点子');
  await page.getByText('好了。', { exact: true }).waitFor();
  await scrollToThird();
  await says(text, PRINCESS.body);

  // One sitting is one version, even when a reload ends it.
  await select(textbox(third, 'Title'), '复仇');
  await write('wang guo', '亡国');
  await select(text, '三天后');
  await write('jin wan', '今晚');
  await page.reload();
  const retouched = await becomes('她回到王城。无人认得她。婚礼在今晚。');
  assert.deepEqual([retouched.title, retouched.edit_history.length], ['亡国公主', 1]);

  // He goes on typing while the model edits the same card.
  const rest = pause();
  const romantic = retouched.body.replace('无人', '只有他');
  model.script(
    callTool('edit_idea', { numbers: [3], edit_requirements: '更浪漫' }),
    { text: [rest, answer({ title: retouched.title, body: romantic }).text] },
    { text: '改好了。' },
  );
  await say('ba di san ge', '把第三个改得更浪漫');
  await scrollToThird();
  await third.getByText('Editing: 更浪漫').waitFor();
  await select(text);
  await write('ta qi shi', '她其实不会游泳。');
  rest.release();
  await third.getByText('Changed while you were typing').waitFor();
  await settlesOn(() => text.inputValue(), `${retouched.body}她其实不会游泳。`);
  await leave(page);
  await says(text, `${romantic}她其实不会游泳。`);
  await settlesOn(() => third.getByText('Multi-edited').getAttribute('title'), /更浪漫.*by hand/);

  // He dislikes it, goes back, and writes another ending.
  await button(third, 'History').click();
  await version(2).click();
  await button(panel, 'Continue from here').click();
  await hasFocus(text);
  await says(text, retouched.body);
  await settlesOn(() => inSight(page.getByRole('region', { name: 'Ideas' }), text), true);
  await select(text);
  await write('ta shao le', '她烧了婚书。');
  await button(third, 'History').click();
  await page.getByRole('treeitem', { name: 'Version 6, edited by hand, based on version 2, current' }).waitFor();

  // He merges the two endings, and a reload takes none of his words.
  const dialog = page.getByRole('dialog', { name: 'Merge versions 5 and 6' });
  const openMerge = () => version(5).click().then(() => button(panel, 'Merge with current').click());
  await openMerge();
  await button(dialog, 'Keep both').click();
  await select(textbox(dialog, 'Merged text'));
  await write('tian liang le', '天亮了。');
  await page.reload();
  await openMerge();
  await button(dialog, 'Merge').click();
  await becomes(`${romantic}她其实不会游泳。她烧了婚书。天亮了。`);
  await page.getByRole('treeitem', { name: /^Version 7, .*merges 5 and 6, current/, selected: true }).waitFor();
});

test('two tabs that edit at once lose nothing', async (t) => {
  const { session, page, first, text } = await openIdeas(t);
  const other = await page.context().newPage();
  await other.goto(session.address);
  const otherText = textbox(card(other, 1), 'Text');
  const race = async (mine, theirs) => {
    await text.fill(mine);
    await otherText.fill(theirs);
    await leave(other);
    await bodyIs(session, theirs);
    await first.getByText('Changed while you were typing').waitFor();
    await settlesOn(() => text.inputValue(), mine);
    await leave(page);
  };
  await otherText.waitFor();
  await race('她杀回王城。无人认得她。婚礼在三天后。', '她回到王城。无人认得她。婚礼在今晚。');
  for (const field of [text, otherText]) await says(field, '她杀回王城。无人认得她。婚礼在今晚。');
  await race('甲。', '乙。');
  await first.getByText('Two edits conflict').waitFor();
  await session.until(({ ideas }) => ideas[0].conflict);
  await settlesOn(() => session.events().then(JSON.stringify), /甲。/);
});

test('an AI edit of a selection starts from the draft, changes nothing else, and can be undone', async (t) => {
  const { model, page, first, text } = await openIdeas(t);
  await text.fill('🌊她笑了。天黑了。她笑了。');
  await select(text, '天黑了。');
  await button(first, 'Lock selection').click();
  await button(first, 'Unlock “天黑了。”').waitFor();
  model.script(answer({ title: PRINCESS.title, body: '她哭了。' }));
  await select(text, '她笑了。');
  await button(first, 'Edit selection').click();
  await ask(first, '反过来');
  await says(text, '🌊她笑了。天黑了。她哭了。');
  await button(first, 'Undo the AI edit').click();
  await says(text, '🌊她笑了。天黑了。她笑了。');

  // An edit that breaks the lock twice is turned down in one click, and cannot be merged unseen.
  const broken = answer({ title: PRINCESS.title, body: '天亮了。' });
  model.script(broken, broken);
  await button(first, 'Edit with AI').click();
  await ask(first, '天亮');
  await button(first, 'Resolve').click();
  await page.getByText('changes locked text: “天黑了。”').waitFor();
  await button(page, 'Merge').click();
  await page.getByRole('dialog').getByText('left to resolve').waitFor();
  await button(page.getByRole('dialog'), 'Cancel').click();
  await button(page, 'Keep the current version').click();
  await tab(page, 'Ideas').click();
  await button(first, 'Resolve').waitFor({ state: 'detached' });
  await says(text, '🌊她笑了。天黑了。她笑了。');
  await button(first, 'Unlock “天黑了。”').click();
  await page.getByRole('group', { name: 'Locked against AI edits' }).waitFor({ state: 'detached' });
});

test('in a batch one failure leaves the other edits standing, and ticked cards combine', async (t) => {
  const { model, page, first, text } = await openIdeas(t);
  const tickBoth = async () => {
    for (const number of [1, 2]) await card(page, number).getByRole('checkbox', { name: 'Select' }).check();
  };
  model.otherwise = (_, body) =>
    answer(JSON.stringify(body).includes(MERCHANT.body) ? MERCHANT : { ...PRINCESS, body: '她回来了。' });
  await tickBoth();
  await button(page, 'Edit these').click();
  await ask(page, '更短');
  await says(text, '她回来了。');
  await card(page, 2).getByRole('alert').waitFor();
  await card(page, 2).getByText('Original').waitFor();
  await first.getByText('AI-enhanced').waitFor();
  model.script(answer({ ...MERCHANT, body: '他输了。' }));
  await button(card(page, 2), 'Retry').click();
  await says(textbox(card(page, 2), 'Text'), '他输了。');

  model.script(answer({ title: '公主从商', body: '她买下了王城。' }));
  await tickBoth();
  await button(page, 'Combine').click();
  await page.keyboard.press('Enter');
  await card(page, 3).getByText('From “复仇公主” + “商战精英”').waitFor();
});

test('an idea grows into a document, which is edited by hand and by section', async (t) => {
  const { model, page, first } = await openIdeas(t);
  const rest = pause();
  model.script({ text: ['# 大纲\n\n## 开端\n\n她回来了。\n\n', rest, '## 结局\n\n她走了。\n'] });
  await pick(page, first, 'Expand');
  await button(first, 'An outline').click();
  await button(first, 'Expand').click();
  await first.getByText('她回来了。').waitFor();
  rest.release();
  await button(page, 'From “复仇公主”').waitFor();
  await settlesOn(() => tab(page, 'Document').getAttribute('aria-selected'), 'true');

  await button(page, 'Edit').click();
  await textbox(page, 'Markdown').fill('# 大纲\n\n## 开端\n\n她坐船回来。\n\n## 结局\n\n她走了。\n');
  await button(page, 'Done').click();
  const article = page.getByRole('article', { name: 'Document' });
  await article.getByText('她坐船回来。').waitFor();

  model.script(answer({ title: '大纲', body: '她留下了。' }));
  await button(page, 'Edit with AI').click();
  await button(page, 'Choose a section').click();
  await button(page, '结局').click();
  await ask(page, '圆满一点');
  await page.getByText('“走” became “留下”').waitFor();
  await button(page, 'Keep').click();
  await article.getByText('她留下了。').waitFor();
  await article.getByText('Multi-edited').waitFor();
  await button(page, 'Edit').click();
  await settlesOn(() => sourceText(page), '# 大纲\n\n## 开端\n\n她坐船回来。\n\n## 结局\n\n她留下了。\n');
});

test('Edit opens a long document where it was being read, and Done comes back to the change', async (t) => {
  const { model, session, page, log } = await openConversation(t);
  const body = Array.from({ length: 40 }, (_, index) => `## 第${index + 1}集\n\n${`她回到王城${index}。`.repeat(20)}\n`).join('\n');
  await session.command('add_document', { title: '大纲', body });
  await button(log, 'View Document').click();
  const article = page.getByRole('article', { name: 'Document' });
  await article.getByText('第1集').waitFor();
  await article.press('End');
  await eventually(() => inSight(article, article.getByText('第40集')));

  // The place outlasts another tab and an edit above it, and so does the caret.
  const editElsewhere = async (change) => {
    const [document] = (await session.get()).artifacts;
    const { body: now } = (await session.lineage(document)).versions.at(-1);
    await session.command('edit', { artifact_id: document.id, base: document.head, body: change(now) });
  };
  await tab(page, 'History').click();
  await tab(page, 'Document').click();
  await editElsewhere((now) => `${'序。\n\n'.repeat(30)}${now}\n尾声。\n`);
  await article.getByText('尾声。').waitFor({ state: 'attached' });
  await settlesOn(() => inSight(article, article.getByText('第40集')), true);
  await button(page, 'Edit').click();
  const source = textbox(page, 'Markdown');
  await editElsewhere((now) => `前言。\n\n${now}后记。\n`);
  await eventually(async () => (await sourceText(page)).startsWith('前言'));
  await page.keyboard.insertText('【新】');
  await settlesOn(() => sourceText(page), /第35集[^]*【新】(## 第|她回到)[^]*第40集/);
  await settlesOn(() => source.evaluate(({ parentElement: scroller }) => scroller.scrollTop / scroller.scrollHeight > 0.8), true);

  await page.keyboard.press('Control+f');
  await textbox(page, 'Find').pressSequentially('第3集');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.keyboard.insertText('番外');
  await button(page, 'Done').click();
  await eventually(() => inSight(article, article.getByText('番外')));

  model.script({ text: '好。' }, (_response, { messages }) => ({ text: `${/<draft>\n(.*)\n<\/draft>/s.exec(messages.at(-1).content)[1]}\n\n完。\n` }));
  await session.say('写上结尾');
  await button(page, 'Write the document').click();
  await log.getByText('The document was rewritten').waitFor();
  await button(log, 'See the versions').click();
  await page.getByRole('treeitem', { name: /^Version 5,/ }).waitFor();
});
