// Stages the README's picture. It is a test only to borrow the tests' relay, model and clean-up.
import { test } from 'node:test';
import { button, DRAWN, launchBrowser, openPage } from './support/browser.js';
import { judged, reply } from './support/harbour.js';
import { callTool } from './support/mock_model.js';
import { startRelay } from './support/relay.js';
import { Repository } from './support/repository.js';

const files = {
  'berths/booking.py': `HOLD_MINUTES = 10


def book(db, berth, boat, night):
    if db.is_free(berth, night):
        db.insert_booking(berth, boat, night)


def hold_night(db, berth, night):
    db.insert_hold(berth, night, minutes=HOLD_MINUTES)
`,
};

const path = 'docs/plans/berth-holds-design.md';
const design = `# Berth holds

\`book()\` in \`berths/booking.py\` checks that a berth is free, and inserts the booking in a second step. Two skippers who pay at the same moment both get it.

## Design

Checkout first calls \`hold_nights()\`, which already keeps a berth for half an hour. A new \`release_hold()\` frees it if the payment fails.

| Approach | Catch |
|---|---|
| **Hold each night in a row** | Holds must expire |
| Lock the berth while paying | One slow card blocks all |
| Refund whoever lost | A boat with no berth |
`;

const blocker = {
  severity: 'blocker',
  description: 'A hold lasts ten minutes, not half an hour.',
  location: '"keeps a berth for half an hour"',
  evidence: [{ path: 'berths/booking.py', quote: 'HOLD_MINUTES = 10' }],
};

test('docs/images/review.png', async (t) => {
  const { relay, model } = await startRelay(t);
  const repository = new Repository(relay.project);
  repository.git('init', '-q', '-b', 'main');
  repository.commit('Book berths', files);
  for (const topic of ['Tide warnings by text message', 'Names for the guest pontoon']) await relay.createSession({ topic });
  const session = await relay.createSession({ topic: 'Double-booked berths' });
  model.script(
    callTool('write_file', { path, content: design }),
    { text: 'I have written down what we agreed.' },
    reply({ references: judged({ 'hold_nights()': 'wrong', 'release_hold()': 'new' }), issues: [blocker], summary: 'Two claims about the code are false.' }),
  );
  await session.say('Two boats were sold the same berth again. Write up the holds idea.');
  await session.reviewed();

  const browser = await launchBrowser({}, DRAWN);
  const page = await openPage(t, browser, relay.address, { colorScheme: 'light' });
  t.after(() => browser.close());
  await page.getByRole('link', { name: 'Double-booked berths' }).click();
  await button(page, 'View Document').click();
  await button(page, /wrong/).first().waitFor();
  await button(page, /^Review findings/).click();
  await page.mouse.move(0, 0);
  await page.waitForLoadState('networkidle');
  await page.screenshot({ path: 'docs/images/review.png' });
});
