// Reads `{nodes, edges: [[from, to]]}` on standard input, and prints the CPU time that dagre and ELK take to lay it out.
import { createRequire } from 'node:module';
import { text } from 'node:stream/consumers';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

const LIMIT_MS = 45_000;
const BOX = { width: 176, height: 60 };

const load = (name) => createRequire(`${process.env.STEMMA_LAYOUT_PEERS}/`)(name);
const cpuMs = (usage) => (usage.user + usage.system) / 1000;

/** Each loads its library and takes the graph in, and returns the job to time. Both keep their default settings. */
const peers = {
  dagre({ nodes, edges }) {
    const dagre = load('@dagrejs/dagre');
    const graph = new dagre.graphlib.Graph().setGraph({});
    for (let node = 0; node < nodes; ++node) graph.setNode(`${node}`, { ...BOX });
    for (const [from, to] of edges) graph.setEdge(`${from}`, `${to}`, {});
    return () => dagre.layout(graph);
  },
  elk({ nodes, edges }) {
    const elk = new (load('elkjs'))();
    const graph = {
      id: 'map',
      layoutOptions: { 'elk.algorithm': 'layered', 'elk.direction': 'DOWN' },
      children: Array.from({ length: nodes }, (_, node) => ({ id: `${node}`, ...BOX })),
      edges: edges.map(([from, to], index) => ({ id: `e${index}`, sources: [`${from}`], targets: [`${to}`] })),
    };
    return () => elk.layout(graph);
  },
};

/** A peer that is stopped counts as having taken the limit. Both recurse as deep as the graph, so the stack is large. */
async function time(name, graph) {
  const worker = new Worker(import.meta.filename, { workerData: { name, graph }, resourceLimits: { stackSizeMb: 500 } });
  let watch;
  const ms = await new Promise((resolve, reject) => {
    worker.on('error', reject).on('message', ({ started, took }) => {
      if (took !== undefined) return resolve(took);
      watch = setInterval(() => worker.cpuUsage().then((now) => cpuMs(now) - started > LIMIT_MS && resolve(LIMIT_MS), reject), 250);
    });
  });
  clearInterval(watch);
  await worker.terminate();
  if (ms === LIMIT_MS) console.error(`${name} was stopped after ${LIMIT_MS / 1000} s, and counts as having taken that long.`);
  return ms;
}

if (isMainThread) {
  const graph = JSON.parse(await text(process.stdin));
  console.log(JSON.stringify({ dagre: await time('dagre', graph), elk: await time('elk', graph) }));
} else {
  const job = peers[workerData.name](workerData.graph);
  const started = cpuMs(process.threadCpuUsage());
  parentPort.postMessage({ started });
  await job();
  parentPort.postMessage({ took: cpuMs(process.threadCpuUsage()) - started });
}
