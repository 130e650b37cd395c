import {
  POINT_STATUSES,
  type PointStatus,
  type Sweep,
  type SweepPoint,
  type SweepSummary,
} from '../../model/api/sweeps.ts';
import type { Database } from '../db/database.ts';
import { notFound } from '../http/errors.ts';

export interface SweepRow extends Pick<SweepSummary, 'id' | 'name' | 'twin_name' | 'created_at'> {
  workspace_id: string;
  /** The server's threads are shared between accounts. */
  account_id: string;
  /** Its `parameters` and its `time`, as JSON. */
  plan: string;
}

/** What is known of a point once it has been computed. */
export type StoredOutcome = Pick<
  SweepPoint,
  'figures' | 'reason' | 'warnings' | 'flags' | 'steps' | 'seconds'
>;

export interface PointRow {
  sweep_id: string;
  number: number;
  /** This is a list, as JSON. */
  parameter_values: string;
  /** How the point has ended. While it has a job, this is what a cancellation leaves it as. */
  status: Extract<PointStatus, 'done' | 'failed' | 'cancelled'>;
  /** The job that is to compute it, and the process that is doing so. */
  job_id: string | null;
  runner: string | null;
  keeps_file: 0 | 1;
  file_id: string | null;
  /** `StoredOutcome` as JSON. */
  outcome: string | null;
}

declare module '../db/tables.ts' {
  interface Tables {
    /** `origin` has the `scenario` or the `simulation_id`, and `base` is a `SweepBase`, both as JSON. */
    sweeps: SweepRow & { origin: string; base: string };
    sweep_points: PointRow;
  }
}

export const SWEEP_COLUMNS = [
  'id',
  'workspace_id',
  'account_id',
  'name',
  'twin_name',
  'created_at',
  'plan',
] as const;

/** Every look-up of a sweep goes through here, so that no id works under another workspace's path. */
export function findSweep(
  db: Database,
  params: { workspace_id: string; sweep_id: string },
): Promise<SweepRow> {
  return db
    .selectFrom('sweeps')
    .select(SWEEP_COLUMNS)
    .where('workspace_id', '=', params.workspace_id)
    .where('id', '=', params.sweep_id)
    .executeTakeFirstOrThrow(() => notFound('Sweep'));
}

export const planOf = ({ plan }: Pick<SweepRow, 'plan'>): Pick<Sweep, 'parameters' | 'time'> =>
  JSON.parse(plan);

const NO_OUTCOME: StoredOutcome = { reason: null, warnings: [], flags: [] };

const statusOf = (hasJob: unknown, hasRunner: unknown, ended: PointStatus): PointStatus =>
  hasJob ? (hasRunner ? 'running' : 'queued') : ended;

function summaryOf(row: SweepRow, tallies: [PointStatus, number][]): SweepSummary {
  const counts = Object.fromEntries(
    POINT_STATUSES.map((status) => [status, 0]),
  ) as SweepSummary['counts'];
  for (const [status, count] of tallies) counts[status] += count;
  const { id, name, twin_name, created_at } = row;
  return { id, name, twin_name, created_at, ...planOf(row), counts };
}

export async function presentSweeps(db: Database, rows: SweepRow[]): Promise<SweepSummary[]> {
  if (rows.length === 0) return [];
  const groups = await db
    .selectFrom('sweep_points')
    .select(({ fn }) => [
      'sweep_id',
      'status',
      fn.countAll().as('points'),
      fn.count('job_id').as('jobs'),
      fn.count('runner').as('runners'),
    ])
    .where(
      'sweep_id',
      'in',
      rows.map(({ id }) => id),
    )
    .groupBy(['sweep_id', 'status'])
    .execute();
  return rows.map((row) =>
    summaryOf(
      row,
      groups
        .filter(({ sweep_id }) => sweep_id === row.id)
        .flatMap(({ status, points, jobs, runners }): [PointStatus, number][] => [
          [status, Number(points) - Number(jobs)],
          ['queued', Number(jobs) - Number(runners)],
          ['running', Number(runners)],
        ]),
    ),
  );
}

export async function presentSweep(db: Database, row: SweepRow): Promise<Sweep> {
  const { origin } = await db
    .selectFrom('sweeps')
    .select('origin')
    .where('id', '=', row.id)
    .executeTakeFirstOrThrow(() => notFound('Sweep'));
  const pointRows = await db
    .selectFrom('sweep_points')
    .selectAll()
    .where('sweep_id', '=', row.id)
    .orderBy('number')
    .execute();
  const points = pointRows.map(
    ({ number, parameter_values, status, job_id, runner, file_id, outcome }): SweepPoint => ({
      number,
      values: JSON.parse(parameter_values),
      status: statusOf(job_id, runner, status),
      file_id,
      ...(outcome ? JSON.parse(outcome) : NO_OUTCOME),
    }),
  );
  const summary = summaryOf(
    row,
    points.map(({ status }) => [status, 1]),
  );
  return { ...summary, ...JSON.parse(origin), points };
}
