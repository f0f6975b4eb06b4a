// Orders the results by how far each is from its goal.

const TASK_GOAL_MS = { 1: 50, 10: 200 };
const GROWTH_GOAL = 12;
const WAIT_GOAL_MS = 200;
/** Less than this is mostly noise, so growth is counted from here. */
const FLOORS = { cpu_ms: 50, memory_mb: 10 };

/** Of time or of memory, whichever has grown more. */
function growthOf({ 1: usual, 10: large }) {
  const ratios = Object.entries(FLOORS).map(([figure, floor]) => large?.[figure] / Math.max(usual?.[figure], floor));
  return ratios.some(Number.isFinite) ? Math.max(...ratios.filter(Number.isFinite)) : undefined;
}

const waitOf = (figures) => Math.max(figures.read_wait_ms ?? 0, figures.write_wait_ms ?? 0);

/** 1 is just at a goal. */
function excessOf(bySize) {
  const each = Object.entries(bySize).map(([size, figures]) =>
    figures.failure ? Number.MAX_VALUE : Math.max((figures.task_ms ?? 0) / TASK_GOAL_MS[size], waitOf(figures) / WAIT_GOAL_MS),
  );
  return Math.max(...each, (growthOf(bySize) ?? 0) / GROWTH_GOAL);
}

const COLUMNS = { task_ms: 'task ms', cpu_ms: 'CPU ms', memory_mb: 'memory MB', read_wait_ms: "other's read", write_wait_ms: "other's write" };

export function tableOf(results) {
  const line = (name, cells, note = '') => name.padEnd(46) + cells.map((cell) => cell.padStart(14)).join('') + note;
  const rows = [...results].sort(([, one], [, other]) => excessOf(other) - excessOf(one)).map(([name, bySize]) => {
    const sizes = Object.values(bySize);
    const pair = (figure) => (sizes.some((figures) => figure in figures) ? sizes.map((figures) => figures[figure]?.toFixed(0) ?? '-').join(' / ') : '');
    const failures = Object.entries(bySize).flatMap(([size, { failure }]) => (failure ? [`  At size ${size}: ${failure}`] : []));
    return line(name, [...Object.keys(COLUMNS).map(pair), growthOf(bySize)?.toFixed(1) ?? ''], failures.join(''));
  });
  return [line('usual size / ten times', [...Object.values(COLUMNS), 'growth']), ...rows].join('\n');
}

/** An action that has failed counts as a task as long as the cap, so that it cannot improve a figure. */
export function figuresOf(results, capMs) {
  const all = [...results.values()];
  const worst = (of) => Math.max(0, ...all.map((bySize) => of(bySize) ?? 0));
  const task = (figures) => (figures?.failure ? capMs : figures?.task_ms);
  return {
    worst_task_ms: worst((bySize) => task(bySize[1])),
    worst_task_10x_ms: worst((bySize) => task(bySize[10])),
    worst_growth_10x: worst(growthOf),
    worst_wait_10x_ms: worst((bySize) => bySize[10] && waitOf(bySize[10])),
    failed_actions: all.filter((bySize) => Object.values(bySize).some(({ failure }) => failure)).length,
  };
}
