import { Findings } from '../simulation/findings.ts';
import type { Reading, Validator } from '../simulation/readInput.ts';
import { isRecord } from '../simulation/tidy.ts';
import { pointSchema, type Scenario, scenarioSchema, type ScenarioPoint } from './schema.ts';

/** Below these a current [A] or a power [W] was surely meant in MA or MW. */
const MIN_CURRENT = 500;
const MIN_POWER = 500;
const REQUIRED_OF_SHAPE = ['r', 'a', 'kappa'] as const;

export const isScenario = (raw: unknown): boolean =>
  isRecord(raw) && typeof raw.schema === 'string' && raw.schema.startsWith('scenario/');

/** A misspelt key would leave its quantity at another value, so it is refused. */
function checkKeys(value: object, known: object, prefix: string, findings: Findings): void {
  for (const key of Object.keys(value)) {
    if (Object.hasOwn(known, key) || key.endsWith('_comment')) continue;
    findings.refuse(
      prefix + key.slice(0, 60),
      `This key is unknown. The known ones are ${Object.keys(known).join(', ')}`,
    );
  }
}

function checkPoint(point: ScenarioPoint, prefix: string, findings: Findings): void {
  checkKeys(point, pointSchema.properties, prefix, findings);
  checkKeys(
    point.shape ?? {},
    pointSchema.properties.shape.properties,
    `${prefix}shape.`,
    findings,
  );
  if (point.ip !== undefined && Math.abs(point.ip) < MIN_CURRENT)
    findings.refuse(
      `${prefix}ip`,
      `ip is in A, and must be at least ${MIN_CURRENT} in size, since a run starts and ends with a formed plasma`,
    );
  for (const power of ['p_electrons', 'p_ions'] as const) {
    if (point[power] && point[power] < MIN_POWER)
      findings.refuse(prefix + power, `${power} is in W, and ${point[power]} seems to be in MW`);
  }
}

function checkScenario(scenario: Scenario, findings: Findings): void {
  const { points } = scenario;
  checkKeys(scenario, scenarioSchema.properties, '', findings);
  if (scenario.b_tor === 0) findings.refuse('b_tor', 'b_tor must not be zero');
  for (const [k, point] of points.entries()) {
    checkPoint(point, `points.${k}.`, findings);
    if (k > 0 && point.time <= points[k - 1].time)
      findings.refuse(`points.${k}.time`, 'time must be later than that of the point before');
  }
  if (!(points.at(-1)?.time ?? 0)) findings.refuse('points', 'A point after time 0 is required');
  if (points.some(({ ip = 0 }) => ip > 0) && points.some(({ ip = 0 }) => ip < 0))
    findings.refuse('points', 'ip must keep its sign');
  const missing = [
    ...(['ip', 'ne_avg'] as const).filter((name) => points.every((point) => !point[name])),
    ...REQUIRED_OF_SHAPE.filter((name) => points.every(({ shape }) => !shape?.[name])).map(
      (name) => `shape.${name}`,
    ),
  ];
  if (missing.length > 0) findings.refuse('points', `No point gives ${missing.join(', ')}`);
}

/** Checks a scenario as users write it. `validate` is `scenarioSchema`, compiled. */
export function readScenarioWith(validate: Validator, raw: unknown): Reading<Scenario> {
  const findings = new Findings();
  if (validate(raw)) checkScenario(raw as Scenario, findings);
  else findings.addSchemaErrors(validate.errors ?? [], raw);
  const { issues } = findings;
  return { value: issues.length === 0 ? (raw as Scenario) : undefined, issues, warnings: [] };
}
