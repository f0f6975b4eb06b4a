import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { button, launchBrowser, openPage, settlesOn, textbox } from '../support/browser.js';
import { callTool, verdict } from '../support/mock_model.js';
import { startRelay } from '../support/relay.js';
import { zipEntry } from '../support/zip.js';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

const PHONE = { locale: 'zh-CN', viewport: { width: 390, height: 844 }, hasTouch: true };
const OUTLINE = '# 雾港\n\n### 第一章 归来\n\n林晚回港。\n\n### 第二章 灯塔\n\n老周守灯。\n\n### 第三章 潮水\n\n林晚出海。\n';
const CHAPTERS = ['林晚在雾里下了船，没有人来接她。', '老周擦完了灯，把日志锁进抽屉。', '林晚解开缆绳。她抬起蓝色的眼睛，望着灯塔。'];
const ideas = (title, body) => ({ text: JSON.stringify({ ideas: [{ title, body }] }) });

test('on a phone and in Chinese, a premise grows into a manuscript that is held to its bible', async (t) => {
  const { relay, model } = await startRelay(t);
  const page = await openPage(t, browser, relay.address, PHONE);
  const dialog = page.getByRole('dialog');
  const press = (name, within = page) => button(within, name).click();
  const goTo = (name) => press('显示侧栏').then(() => page.getByRole('tab', { name }).click());
  const choose = (name) => page.getByRole('menu').getByText(name, { exact: true }).click();
  const heroine = page.getByRole('article', { name: '想法 2' });

  model.script(callTool('generate_ideas', { brief: '灯塔', count: 1 }), ideas('雾港', '女儿回乡，要关掉父亲的灯塔。'), { text: '先看这一个。' });
  await page.getByRole('radio', { name: '故事' }).click();
  await textbox(page, '消息').fill('给我一个关于灯塔的故事');
  await press('发送');
  await page.getByText('先看这一个。', { exact: true }).waitFor();

  await goTo('想法');
  for (const [name, text] of [['林晚', '她的眼睛是灰色的。'], ['老周', '他守了三十年灯。']]) {
    await press('添加想法');
    await textbox(dialog, '标题').fill(name);
    await textbox(dialog, '正文').fill(text);
    await dialog.getByRole('button', { name: /^类型/ }).click();
    await choose('人物');
    await press('添加', dialog);
  }
  await heroine.getByText('人物').waitFor();

  model.script({ text: OUTLINE }, verdict());
  await press('关闭侧栏');
  await press('写成文档');
  await page.getByRole('group', { name: '雾港' }).getByText('全书定稿…').waitFor();
  await settlesOn(() => page.getByText('可以定稿了吗？').count(), 0);

  for (const [index, text] of CHAPTERS.entries()) {
    model.script({ text }, verdict());
    await press('查看文档', page.getByRole('group', { name: ['雾港', '第一章 归来', '第二章 灯塔'][index] }));
    await press('写下一章');
    await page.getByRole('group', { name: ['第一章 归来', '第二章 灯塔', '第三章 潮水'][index] }).getByText('全书定稿…').waitFor();
  }
  assert.match(model.requests.at(-2).messages.at(-1).content, /她的眼睛是灰色的.*把日志锁进抽屉.*林晚出海/s);
  assert.deepEqual(readdirSync(`${relay.project}/docs/chapters`), ['雾港']);

  await goTo('想法');
  await textbox(heroine, '正文').fill('她的眼睛是黑色的。');
  await page.getByRole('tab', { name: '想法' }).click(); // Leaving the card saves it.
  const behind = heroine.getByRole('group', { name: '写于这次改动之前' });
  await settlesOn(() => behind.getByRole('button').allTextContents(), ['第一章 归来', '第三章 潮水', '雾港']);

  await press('第三章 潮水', behind);
  await page.getByText('卡片“林晚”有改动。').waitFor();

  const evidence = [{ path: '林晚', quote: '她的眼睛是黑色的。' }];
  model.script(verdict({ severity: 'blocker', description: '眼睛的颜色不对。', quote: '她抬起蓝色的眼睛', evidence }));
  await press('关闭侧栏');
  await press('重新评审');
  const step = page.getByRole('group', { name: '下一步' });
  for (const text of ['评审发现了阻塞项', '她抬起蓝色的眼睛', '她的眼睛是黑色的。']) await step.getByText(text).waitFor();
  await settlesOn(() => step.getByText('未经核实').count(), 0);

  await goTo('文档');
  await press('章节');
  const rows = page.getByRole('group', { name: '章节' }).getByRole('button', { name: /字$/ });
  await settlesOn(() => rows.allTextContents(), ['第一章 归来, 21 字', '第二章 灯塔, 20 字', '第三章 潮水, 有阻塞项, 26 字']);

  await press('“第二章 灯塔”的更多操作');
  await choose('重命名');
  await textbox(dialog, '标题').fill('楔子');

  await press('保存', dialog);
  await press('“楔子”的更多操作');
  await choose('上移');
  await press('书稿的更多操作');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), choose('导入书稿')]);
  await chooser.setFiles({ name: '结尾.txt', mimeType: 'text/plain', buffer: Buffer.from('尾声\n灯还亮着。') });
  await dialog.getByText('已导入 1 篇文档。').waitFor();

  await page.keyboard.press('Escape');
  await settlesOn(() => rows.allTextContents(), ['楔子, 17 字', '第一章 归来, 21 字', '第三章 潮水, 有阻塞项, 26 字', '尾声, 7 字']);

  await press('导出书稿');
  const [download] = await Promise.all([page.waitForEvent('download'), press('Word', dialog)]);
  const book = zipEntry(readFileSync(await download.path()), 'word/document.xml').replace(/<[^>]*>|\n/g, '');
  assert.equal(book, `雾港楔子${CHAPTERS[1]}第一章 归来${CHAPTERS[0]}第三章 潮水${CHAPTERS[2]}尾声灯还亮着。`);
});
