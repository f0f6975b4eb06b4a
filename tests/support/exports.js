// Files as other programs export them.

const START_SECONDS = 1_700_000_000;

/** A ChatGPT conversation in which `texts` alternate between the person and the model. */
export function chatgpt(id, title, texts) {
  const mapping = { root: { id: 'root', message: null, parent: null, children: [] } };
  let parent = 'root';
  texts.forEach((text, index) => {
    const node = `${id}-${index}`;
    const message = {
      id: node,
      author: { role: index % 2 ? 'assistant' : 'user', name: null, metadata: {} },
      create_time: START_SECONDS + index + 0.5,
      content: { content_type: 'text', parts: [text] },
      status: 'finished_successfully',
      metadata: index % 2 ? { model_slug: 'gpt-4o' } : {},
      recipient: 'all',
    };
    mapping[parent].children.push(node);
    mapping[node] = { id: node, message, parent, children: [] };
    parent = node;
  });
  return { title, create_time: START_SECONDS, mapping, current_node: parent, conversation_id: id };
}

/** The same from Claude.ai, where a question and its reply share a time. */
export function claude(uuid, name, texts) {
  const chat_messages = texts.map((text, index) => ({
    uuid: `${uuid}-${index}`,
    text,
    sender: index % 2 ? 'assistant' : 'human',
    created_at: new Date((START_SECONDS + Math.floor(index / 2)) * 1000).toISOString().replace('Z', '000+00:00'),
  }));
  return { uuid, name, created_at: chat_messages[0].created_at, chat_messages };
}

/** script-writer's tables: two ideas, the first retitled by hand and then rewritten by a model. */
export function scriptWriter() {
  const row = (id, second, fields) => ({ id, project_id: 'drama', created_at: `2025-06-24 10:00:0${second}+08`, ...fields });
  const artifact = (id, second, type, data) => row(id, second, { type, data: JSON.stringify(data) });
  const context = { transform_name: 'llm_edit_brainstorm_idea', source_artifact_id: 'retitled', edit_requirements: '更浪漫' };
  return {
    artifacts: [
      artifact('romantic', 3, 'brainstorm_idea', { title: '雨夜客栈', body: '她在雨夜遇见了他。' }),
      artifact('batch', 1, 'brainstorm_idea_collection', [{ title: '客栈', body: '一间客栈。' }, { title: '灯塔', body: '一座灯塔。' }]),
      artifact('retitled', 2, 'user_input', { text: JSON.stringify({ text: '雨夜客栈' }), source: 'modified_brainstorm' }),
    ],
    transforms: [
      row('by-hand', 2, { type: 'human', status: 'completed' }),
      row('by-model', 3, { type: 'llm', status: 'completed', execution_context: JSON.stringify(context) }),
    ],
    human_transforms: [
      { transform_id: 'by-hand', source_artifact_id: 'batch', derivation_path: '[0].title', derived_artifact_id: 'retitled' },
    ],
    transform_inputs: [{ id: 1, transform_id: 'by-model', artifact_id: 'retitled' }],
    transform_outputs: [{ id: 1, transform_id: 'by-model', artifact_id: 'romantic' }],
  };
}
