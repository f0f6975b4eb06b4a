/** A shared session that made these decisions, each a text or `{ kind, text }`, and ended with No. */
export async function finishedSession(person, topic, decisions, fields = {}) {
  const session = await person.createSession({ topic, private: false, ...fields });
  for (const each of decisions) await session.command('add_decision', each.text ? each : { text: each });
  return finish(session);
}

export async function finish(session) {
  const artifact_id = (await session.addDocument()).id;
  await session.command('skip_review', { artifact_id });
  await session.command('decline', { artifact_id });
  return session;
}
