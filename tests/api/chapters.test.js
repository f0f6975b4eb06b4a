import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callTool, pause, verdict } from '../support/mock_model.js';
import { startRelay } from '../support/relay.js';

const OUTLINE = '# 雾港\n\n### 第一章 归来\n\n她回港。\n\n### 第二章 灯塔\n\n灯灭了。\n\n### 第三章 潮水\n\n船出海。\n';
/** Long enough to need a summary, with a middle that no excerpt of its two ends has. */
const prose = (name) => Array.from({ length: 300 }, (_, line) => `${name}的第${line}件事发生了。`).join('\n\n');

/** A story with an outline. Its model passes each review, numbers its summaries, and writes `answers` as chapters. */
async function startStory(t) {
  const { relay, model } = await startRelay(t);
  const session = await relay.createSession({ topic: '雾港', playbook: 'story' });
  await session.addDocument('雾港', OUTLINE);
  const story = { relay, model, session, answers: [], prompts: [], summaries: 0 };
  model.otherwise = (_response, { messages }) => {
    if (messages[0].content.startsWith('You sum up one chapter')) return { text: `梗概${++story.summaries}。` };
    if (!messages[0].content.startsWith('You write one chapter')) return verdict();
    story.prompts.push(messages.at(-1).content);
    const answer = story.answers.shift();
    return typeof answer === 'string' ? { text: answer } : answer;
  };
  story.settled = () => session.until(({ artifacts }) => artifacts.every(({ gate }) => gate.state !== 'reviewing'));
  story.write = async (answers, fields) => {
    story.answers = answers;
    const reply = await session.turn('write_chapter', fields);
    await story.settled();
    return reply;
  };
  story.list = () => relay.ok('GET', `${session.path}/chapters`);
  story.titles = async () => (await story.list()).chapters.map(({ title }) => title);
  story.lastText = async () => relay.read((await story.list()).chapters.at(-1).path);
  return story;
}

test('each chapter is written knowing the bible, a fresh summary of the earlier ones and the end of the last', async (t) => {
  const story = await startStory(t);
  const { session, prompts } = story;
  await session.command('add_ideas', { kind: 'character', ideas: [{ title: '林晚', body: '灰色的眼睛。' }] });
  await story.write([prose('甲')]);
  await story.write([prose('乙')], { instructions: '多写对话' });
  for (const part of [/灰色的眼睛/, /梗概1。/, /甲的第299件事/, /<plan_for_this_chapter>\s*### 第二章 灯塔\s*灯灭了。\s*</, /多写对话/]) assert.match(prompts[1], part);
  assert.doesNotMatch(prompts[1], /甲的第100件事/);

  const first = (await session.get()).artifacts[1];
  await session.command('edit', { artifact_id: first.id, base: first.head, body: `# 第一章 归来\n\n${prose('丙')}\n` });
  await story.write(['船出海了。']);
  assert.match(prompts[2], /第一章 归来\n梗概3。.*第二章 灯塔\n梗概2。.*乙的第299件事/s);
  await story.write(['天亮了。']);
  assert.equal(story.summaries, 3, 'a text is summed up once, and a short one never');

  const { chapters, planned, words } = await story.list();
  assert.deepEqual(await story.titles(), ['第一章 归来', '第二章 灯塔', '第三章 潮水', '第4章']);
  assert.deepEqual(planned.map(({ artifact_id }) => artifact_id), chapters.slice(0, 3).map(({ id }) => id));
  assert.deepEqual([chapters[2].words, words], [10, 2 * (5 + 3000) + 10 + 7]);
  assert.equal(story.relay.read('docs/chapters/雾港/第三章-潮水.md'), '# 第三章 潮水\n\n船出海了。\n');
});

test('a chapter that is written out of turn takes its place, and the order survives a restart', async (t) => {
  const story = await startStory(t);
  await story.write(['船出海了。'], { planned: 3 });
  story.answers = ['她回来了。'];
  story.model.script(callTool('write_chapter', { instructions: '从雨夜写起' }), { text: '这就写。' });
  await story.session.say('写第一章');
  await story.session.until(({ artifacts }) => artifacts[2]?.gate.state === 'passed');
  assert.match(story.prompts[1], /从雨夜写起/);
  assert.doesNotMatch(story.prompts[1], /船出海了/, 'a later chapter is not what came before');
  assert.deepEqual(await story.titles(), ['第一章 归来', '第三章 潮水']);
  assert.equal((await story.session.attempt('write_chapter', { planned: 1 })).body.error.code, 'chapter_written');

  const [home, tide] = (await story.list()).chapters;
  await story.session.command('place_chapter', { artifact_id: home.id, number: 99 });
  await story.relay.restart();
  assert.deepEqual(await story.titles(), [tide.title, home.title]);
  await story.session.command('place_chapter', { artifact_id: tide.id, number: 0 });
  assert.deepEqual(await story.titles(), [home.title]);
  assert.match(story.relay.read(tide.path), /船出海了/);
});

test('a model that misbehaves is asked once more, and never leaves an empty chapter', async (t) => {
  const story = await startStory(t);
  const ending = '她把信折好，塞进大衣内袋，沿着防波堤一直走到灯塔脚下，才发现门是开着的。';
  await story.write([`好的，以下是第一章：\n\n\`\`\`markdown\n# 第一章\n\n${ending}\n\`\`\``]);
  assert.equal(await story.lastText(), `# 第一章 归来\n\n${ending}\n`);

  for (const bad of [`${ending}\n\n然后。`, '开头。\n\n（其余内容省略）', '雾起了。'.repeat(20), '灯灭了。\n\n## 第九章 远方\n\n船走了。']) {
    await story.write([bad, '她上了楼。']);
    assert.match(await story.lastText(), /^# .*\n\n她上了楼。\n$/, bad);
  }
  await story.write(['开头。\n\n（其余内容省略）', { status: 400 }]);
  assert.match(await story.lastText(), /开头。/);

  const written = await story.titles();
  const cut = { text: '她刚要开', ending: 'limit' };
  for (const answers of [['# 第九章\n'], [cut, cut], [cut, { status: 400 }]]) {
    const reply = await story.write(answers);
    assert(reply.error, JSON.stringify(reply));
    assert.deepEqual(await story.titles(), written);
  }

  const held = pause();
  story.answers = [{ text: ['写到一半', held] }, '写完了。'];
  const listener = await story.relay.listen();
  await story.session.command('write_chapter');
  await listener.next('text');
  assert.match((await story.session.turn('stop_turn')).content, /写到一半/);
  held.release();
  await story.session.turn('retry_turn');
  assert.match(await story.lastText(), /写完了/);
  assert.equal((await story.titles()).length, written.length + 1);
});
