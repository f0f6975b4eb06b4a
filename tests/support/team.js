// People on a relay.
import assert from 'node:assert/strict';
import { Session } from './relay.js';

export const PASSWORD = 'eleven lanterns';

export const secretOf = (link) => link.url.split('=').at(-1);
export const cookieOf = (reply) => reply.headers.get('set-cookie').split(';')[0];

/** The relay as someone else reaches it: with another `token`, or with `headers` and none. */
export function as(relay, { token = '', headers = {} }) {
  const request = (method, path, body, more) => relay.request(method, path, body, { authorization: `Bearer ${token}`, ...headers, ...more });
  return Object.assign(Object.create(relay), { token, request, in: (session) => new Session(as(relay, { token, headers }), session.id) });
}

/** Invites `name`, into the served project unless `role` is null. Gives the relay as they reach it with an API token. */
export async function join(relay, name, role = 'editor', profile_id) {
  if (role) profile_id ??= (await relay.ok('GET', '/api/relay')).profile.id;
  const link = await relay.ok('POST', '/api/users', { name, profile_id, role });
  const signedIn = await as(relay, {}).request('POST', '/api/sign-in', { invitation: secretOf(link), password: PASSWORD });
  assert.equal(signedIn.status, 204);
  const browser = as(relay, { headers: { cookie: cookieOf(signedIn) } });
  return Object.assign(as(relay, await browser.ok('POST', '/api/account/tokens', { label: 'tests' })), { name, browser, cookie: cookieOf(signedIn) });
}

/** The relay as the coding agent of `person` reaches it, in one project. */
export async function agentOf(person, agent_profile_id) {
  return as(person, await (person.browser ?? person).ok('POST', '/api/account/tokens', { label: 'agent', agent_profile_id }));
}
