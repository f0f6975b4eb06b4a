import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { chatgpt, claude } from '../support/exports.js';
import { contentsOf, importFile } from '../support/import.js';
import { startRelay } from '../support/relay.js';
import { zip } from '../support/zip.js';

/** A conversation of a question and then `messages`, each of which is a reply but for the fields that it gives. */
function chatgptWith(id, ...messages) {
  const chat = chatgpt(id, id, ['Go on.', ...messages.map(() => '')]);
  messages.forEach((fields, index) => Object.assign(chat.mapping[`${id}-${index + 1}`].message, { author: { role: 'assistant' } }, fields));
  return chat;
}
const saying = (text, metadata = {}) => ({ content: { content_type: 'text', parts: [text] }, metadata });
const canvas = (verb, input) => ({ recipient: `canmore.${verb}_textdoc`, ...saying(JSON.stringify(input)) });
const edit = (pattern, replacement, multiple = false) => canvas('update', { updates: [{ pattern, replacement, multiple }] });
const answer = (name, metadata) => ({ author: { role: 'tool', name }, ...saying('', metadata) });
const confirm = (id) => answer('canmore.update_textdoc', { canvas: { textdoc_id: id } });
const marker = (...fields) => `\ue200${fields.join('\ue202')}\ue201`;

async function imported(relay, chat) {
  const { session, entries } = await importFile(relay, 'conversations.json', [chat]);
  return { replies: (await contentsOf(session)).slice(1), warnings: entries[0].warnings };
}

test("ChatGPT's canvas comes in, as it stood after each edit", async (t) => {
  const { relay } = await startRelay(t);
  const { replies, warnings } = await imported(relay, chatgptWith('canvas',
    canvas('create', { name: 'Plan', type: 'document', content: '## A\nOld tide.\n## B\n潮，old tide.' }), confirm('plan'),
    { recipient: 'canmore.create_textdoc', content: { content_type: 'code', text: '{"name":"run","type":"code/python","content":"a\\nb"}' } }, confirm('run'),
    edit('.*', 'print("\\d")', true),
    edit('(?<=## A\\n).*?(?=\\n## )', 'New tide.'), confirm('plan'),
    edit('(ti)de', '\\1me', true),
    edit('^潮\\，', ''),
    edit('(a)\\1', 'Kept words'),
    edit('?', 'These too'),
    canvas('comment', { comments: [{ pattern: 'New', comment: 'Say when.' }] }),
  ));
  assert.deepEqual(replies, [
    '**Plan**\n\n## A\nOld tide.\n## B\n潮，old tide.',
    '**run**\n\n```python\na\nb\n```',
    '**run**\n\n```python\nprint("\\d")\n```',
    '**Plan**\n\n## A\nNew tide.\n## B\n潮，old tide.',
    '**Plan**\n\n## A\nNew time.\n## B\n潮，old time.',
    '**Plan**\n\n## A\nNew time.\n## B\nold time.',
    '```\n(a)\\1\n```\n\n→\n\n```\nKept words\n```',
    '```\n?\n```\n\n→\n\n```\nThese too\n```',
    '> New\n\nSay when.',
  ]);
  assert.match(warnings.join('|'), /^Places of canvas edits[^|]*: 2 \(Plan\)\.$/);
});

test('a report of deep research comes in once, and the rest is counted and named', async (t) => {
  const { relay } = await startRelay(t);
  const cite = marker('cite', 'turn0search1');
  const report_message = saying(`# Tides\n\nTwice a day. ${cite}`, { content_references: [{ matched_text: cite, items: [{ title: 'NOAA', url: 'https://example.org/t' }] }] });
  const chat = chatgptWith('research',
    { author: { role: 'system' }, ...saying('') },
    saying('I am terse.', { is_visually_hidden_from_conversation: true }),
    { recipient: 'web.run', ...saying('{}') },
    answer('api_tool', { chatgpt_sdk: { widget_state: '{"status":"running"}' } }),
    answer('api_tool', { is_visually_hidden_from_conversation: true, chatgpt_sdk: { widget_state: JSON.stringify({ report_message }) } }),
    answer('api_tool', { chatgpt_sdk: { widget_state: { report_message } } }),
    { content: { content_type: 'hologram', beams: 'Many' } },
  );
  chat.mapping['research-0'].message.metadata.attachments = [{ name: 'chart.png' }];
  chat.mapping.abandoned = { parent: 'research-0', message: saying('No.') };
  assert.deepEqual(await imported(relay, chat), {
    replies: ['# Tides\n\nTwice a day. ([NOAA](<https://example.org/t>))'],
    warnings: [
      'Calls and results of tools left out: 2 (web.run, api_tool).',
      'Edited-away and regenerated messages left out: 1.',
      'Hidden messages, such as custom instructions, left out: 1.',
      'Images and attached files left out: 1 (chart.png).',
      'Parts of another kind left out: 1 (hologram).',
    ],
  });
});

test('no marker stays, and none takes a word with it', async (t) => {
  const { relay } = await startRelay(t);
  const cases = [
    [`See ${marker('entity', '["city","巴黎","capital"]')} and ${marker('product', '["turn0product1","Kindle"]')}.`, 'See 巴黎 and Kindle.'],
    [`${marker('url', 'The docs', 'https://example.org')}, ${marker('video', 'A film', 'turn0youtube1')}`, '[The docs](<https://example.org>), A film'],
    [`\ue203High water.\ue204${marker('filecite', 'turn0file0', 'L1-L4')}\ue206${marker('image_group', '{"query":["sea"]}')}`, 'High water.'],
    [`Cut\ue200cite\ue202turn0search1。好 words stay${marker('cite', 'turn0search2')}.`, 'Cut。好 words stay.'],
    ['【重要】Dawn【12†L3-L9】【4:0†a.pdf】:contentReference[oaicite:0]{index=0}&#8203;``【oaicite:1】``&#8203;.', '【重要】Dawn.'],
    [':::writing{variant="email" subject="Boats"}\nDear Ann,\n:::\n[Get it](sandbox:/mnt/data/a.csv)', '**Boats**\n\nDear Ann,\nGet it'],
    [':::note\n[a](b) {{x}} &amp; a::b\n:::', ':::note\n[a](b) {{x}} &amp; a::b\n:::'],
  ];
  const { replies, warnings } = await imported(relay, chatgptWith('markers', ...cases.map(([marked]) => saying(marked))));
  assert.deepEqual(replies, cases.map(([, plain]) => plain));
  assert.match(warnings.join(' '), /Citations without an address left out: 7\..*\(a\.csv\).*\(image_group\)/);

  const notice = '```\nThis block is not supported on your current device yet.\n```';
  const chat = claude('c', 'Tides', ['Go on.', `So.\n${notice}\n<cite index="1-2">At six</cite>, in <cite>Tides</cite>.`, 'More.', '']);
  chat.chat_messages[3].content = [{ type: 'tool_use', name: 'web_search', input: {} }, { type: 'tool_result', name: 'web_search' }, { type: 'text', text: 'Found.' }];
  chat.chat_messages[2].files = [{ file_name: 'map.png' }];
  assert.deepEqual(await imported(relay, chat), {
    replies: ['So.\n\nAt six, in <cite>Tides</cite>.', 'More.', 'Found.'],
    warnings: ['Calls and results of tools left out: 3 (web_search).', 'Citations without an address left out: 1.', 'Images and attached files left out: 1 (map.png).'],
  });
});

test("Claude.ai's list of links says which file to download", async (t) => {
  const { relay } = await startRelay(t);
  const data_files = ['projects', 'conversations'].map((category) => ({ category, filename: `${category}-000.zip`, export_url: 'https://example.org/token' }));
  const { entries } = await importFile(relay, 'manifest.json', { data_files });
  assert.match(entries[0].reason, /download conversations-000\.zip from/);
  assert.doesNotMatch(entries[0].reason, /token|projects/);
});

test('of a zip, only what is read counts towards the limit', async (t) => {
  const { relay } = await startRelay(t, { config: '[limits]\nimport_bytes = 10000\n' });
  const file = zip({ 'conversations.json': [chatgpt('a', 'Boats', ['Hi', 'Hello'])], 'user.json': {}, 'a.png': randomBytes(200_000) });
  const { outcomes, warnings } = await importFile(relay, 'export.zip', file);
  assert.deepEqual(outcomes, ['imported']);
  assert.deepEqual(warnings, ['export.zip: Other text files left out: 1 (user.json).', 'export.zip: Pictures and other files left out: 1 (a.png).']);

  writeFileSync(join(relay.home, 'export.zip'), file);
  const { status, stdout, stderr } = await relay.run(['import', 'export.zip', '--data', relay.data], relay.home);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /unchanged.*warning: export\.zip: Pictures/s);
});
