// A walk through every screen of the app, in either language.
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openPage } from './browser.js';
import { callTool, pause, verdict } from './mock_model.js';
import { startRelay } from './relay.js';

const tables = globSync(join(import.meta.dirname, '../../client/**/words.hpp')).map((file) => readFileSync(file, 'utf8'));
const phrases = [...tables.join('').matchAll(/\{"([^"]*)",\s+"([^"]*)"\}/g)];

/** What the string tables have for `english`, which may be several things. What they lack stays as it is. */
function translations(locale, english) {
  const found = locale.startsWith('zh') ? phrases.filter((phrase) => phrase[1] === english).map((phrase) => phrase[2]) : [];
  return found.length > 0 ? found : [english];
}

/** Matches any of `texts`, with anything in their slots. */
const anyOf = (texts) => new RegExp(`^(${texts.map((text) => text.split(/\{\d\}/).map(RegExp.escape).join('.*')).join('|')})$`);

const files = { 'src/tide.py': 'HIGH = 4.2\n', 'notes/ferry.md': '# Ferry\n' };
const path = 'docs/plans/tide-warnings.md';
const design = `# Tide warnings

## Problem

Boats run aground. See [the chart](https://example.com).

| Approach | Catch |
|---|---|
| A text message | Needs a number |

- [x] Read \`tide.py\` and \`src/tides.py\`, then write \`send_warning()\`

\`\`\`python
warn(skipper)
\`\`\`
`;
const ideas = [
  { title: '复仇公主', body: '她回到王城。无人认得她。婚礼在三天后。' },
  { title: 'The last ferry', body: 'Nobody is at the wheel.' },
];
const blocker = { severity: 'blocker', description: 'Nothing says what success is.', location: 'Problem' };

/** Calls `visit(page, name)` on each screen. `options` are those of Playwright's `newContext`, with a `locale`. */
export async function walkScreens(t, browser, options, visit) {
  const { relay, model } = await startRelay(t, { files, driver: null });
  const page = await openPage(t, browser, relay.origin, options);
  const say = (english) => anyOf(translations(options.locale, english));
  const find = (role, name) => page.getByRole(role, { name: say(name) }).last();
  const press = (name, role = 'button') => find(role, name).click();
  const see = async (name, proof) => {
    await proof.waitFor();
    await visit(page, name);
  };
  const leave = async () => {
    while ((await page.getByRole('dialog').count()) > 0) await page.keyboard.press('Escape');
  };
  const seeDialog = (name, proof = page.getByRole('dialog')) => see(name, proof).then(leave);
  const command = async (english) => {
    await page.keyboard.press('Control+k');
    await page.keyboard.insertText(translations(options.locale, english)[0]);
    await page.keyboard.press('Enter');
  };
  const go = (address) => page.evaluate((to) => (globalThis.location.href = to), address);

  await see('sign-in', find('button', 'Sign in'));
  await go(relay.address);
  await see('first run', find('button', 'Check and continue'));
  await relay.ok('PUT', '/api/model', { driver: 'openai', base_url: model.baseUrl, model: 'mock' });
  await page.reload();
  await see('invitation', find('radio', 'A design'));
  await command('Workflows');
  await see('no workflows', find('heading', 'Nothing handed off yet'));
  await go('#/s/missing');
  await see('missing session', find('heading', 'This session is not here'));

  const session = await relay.createSession({ topic: 'Warn boats of low water' });
  await go(`${session.address}/ideas`);
  await see('no ideas', find('heading', 'No ideas yet'));
  await press('Generate ideas');
  await seeDialog('generate ideas');
  await press('Document', 'tab');
  await see('no document', find('heading', 'No document yet'));
  await press('Open a markdown file');
  await seeDialog('file choice', find('button', 'notes/ferry.md'));

  await go(session.address);
  const held = pause();
  const question = { question: 'Who is warned?', options: [{ label: 'Skippers', description: 'Recommended.' }, 'The pilot'] };
  model.script(
    { reasoning: 'The code comes first.', ...callTool('read_file', { path: 'src/tide.py' }) },
    callTool('ask_question', question, ['I read it.', held]),
  );
  await session.command('send_message', { content: 'Warn boats of low water' });
  await see('streaming', page.getByRole('log').getByText('I read it.'));
  held.release();
  await press('read_file');
  await find('textbox', 'Message').pressSequentially('@t');
  await find('button', 'Skippers').waitFor();
  await see('question', find('button', 'src/tide.py'));
  await find('textbox', 'Message').fill('');
  model.script({ status: 402 });
  await press('Skippers');
  await see('failed reply', find('button', 'Retry'));

  model.script(callTool('write_file', { path, content: design }), { text: 'It is written.' }, verdict(blocker));
  await press('Retry');
  await see('blocked', find('button', 'Skip verification'));
  await press('View Document');
  await page.getByText('Boats run aground.').waitFor();
  await see('document', find('region', 'Review findings'));
  await press('{0} is at {1}.');
  await see('code', find('group', 'Lines of {0}'));
  await press('Close the code');
  await press('1 wrong reference');
  await see('wrong reference', find('button', 'Use {0}'));
  await press('Close');
  await press('Edit');
  await see('document source', find('textbox', 'Markdown'));
  await press('Done');

  const [written] = (await session.get()).artifacts;
  const onText = { artifact_id: written.id, version_id: written.head };
  await session.command('add_comment', { ...onText, quote: 'run aground', text: 'How often?', replacement: 'touch the bottom' });
  await find('button', 'Suggestion by {0}: {1}').click();
  await see('thread', find('button', 'Apply'));
  await press('Close');
  await page.getByRole('article').getByText('Boats run aground.').dblclick({ position: { x: 8, y: 8 } });
  await press('Comment');
  await press('Suggest a replacement');
  await see('new comment', find('textbox', 'Replace with'));
  await press('Cancel');
  await press('1 comment');
  await seeDialog('comments');

  await session.command('add_ideas', { ideas });
  await press('Ideas', 'tab');
  await press('Edit with AI');
  await press('Select', 'checkbox');
  await see('ideas', find('button', 'Edit these'));
  await press('More');
  await see('menu', page.getByRole('menu'));
  await page.keyboard.press('Escape');
  const [{ id, head }] = (await session.get()).ideas;
  for (const day of ['明天', '今晚']) {
    await session.command('edit', { artifact_id: id, base: head, body: ideas[0].body.replace('三天后', day) });
  }
  await go(`${session.address}/lineage/${id}`);
  await see('lineage', find('button', 'Merge'));
  await press('Merge');
  await seeDialog('merge');
  await press('Map', 'tab');
  await press('Search and filter');
  await find('tree', 'What led to what').getByRole('treeitem').first().click();
  await see('map', find('region', 'Selected on the map'));

  await session.command('add_decision', { kind: 'chosen', text: 'Skippers get a text message.' });
  for (const name of ['Decisions', 'Export', 'Choose a model', 'Focus on a folder', 'Switch project', 'Project notes', 'Import', 'Trash']) {
    await command(name);
    await seeDialog(name.toLowerCase());
  }
  await page.keyboard.press('Control+,');
  await see('settings', find('button', 'Check and save'));
  await press('Project', 'tab');
  await seeDialog('project settings');
  const fromSettings = (name) => page.keyboard.press('Control+,').then(() => press(name));
  await fromSettings('Account');
  await seeDialog('account', find('button', 'Make a token'));
  await fromSettings('Use on my phone');
  await seeDialog('phone', find('dialog', 'Use on my phone'));
  await fromSettings('Members');
  await find('textbox', 'Name of the new member').fill('梅');
  await press('Invite');
  await see('members', find('button', 'Copy link'));
  await press('Audit trail', 'tab');
  await seeDialog('audit trail', find('button', 'Export as CSV'));
  await page.keyboard.press('Control+/');
  await seeDialog('shortcuts');
  await page.keyboard.press('Control+k');
  await seeDialog('palette');

  await go(`${session.address}/document`);
  await press('Request changes');
  await see('request for changes', find('textbox', 'What has to change?'));
  await press('Request changes');
  await press('Changes requested by {0}');
  await seeDialog('sign-offs');
  await press('Approve');
  await see('approved', find('button', 'Approved by {0}'));

  await page.keyboard.press('Shift+Escape');
  await press('Skip verification');
  await press('Yes');
  await see('handoff', page.getByText(say('Creates {0}')));
  await press('Standard');
  await seeDialog('handed off', find('button', 'Copy the prompt'));
  await page.keyboard.press('Control+f');
  await page.keyboard.insertText('written');
  await see('completed, with find', find('button', 'Reopen'));
  await command('Workflows');
  await press('{0} of {1} built');
  await see('workflows', find('button', '{0}: still to build'));

  await page.keyboard.press('Control+Shift+F');
  await see('sessions', find('link', 'Warn boats of low water'));
  await find('textbox', 'Search').fill('boats');
  await see('search', find('region', 'Search results').getByRole('link').first());
  await page.keyboard.press('Escape');
  await relay.stop();
  await page.keyboard.press('Control+Shift+O');
  await page.keyboard.insertText('Written on a train');
  await press('Send');
  await see('offline', find('button', 'Show'));
  await press('Show');
  await seeDialog('unsent');
}
