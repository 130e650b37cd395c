import { randomUUID } from 'node:crypto';
import { Type } from 'typebox';
import { pageFields, pageOf } from '../../model/api/fields.ts';
import {
  newSweepSchema,
  parameterSchema,
  sweepSchema,
  sweepSummarySchema,
} from '../../model/api/sweeps.ts';
import { sweepCsv } from '../../model/sweep/csv.ts';
import { MAX_SWEEP_NAME_LENGTH } from '../../model/sweep/limits.ts';
import { InputError } from '../../physics/errors.ts';
import { parametersOf, planSweep } from '../../runs/sweepPlan.ts';
import type { SweepBase } from '../../runs/sweepSubject.ts';
import { now } from '../db/database.ts';
import { attachment } from '../files/download.ts';
import { invalid, notFound, refusal } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { optionalText } from '../http/textFields.ts';
import { fileStem } from '../simulations/naming.ts';
import { findSimulation } from '../simulations/records.ts';
import { assertQuota } from '../storage/quota.ts';
import { addSweep, queueForFile, withdrawPoints } from './queueing.ts';
import { findSweep, presentSweep, presentSweeps, SWEEP_COLUMNS } from './records.ts';
import { sourceOf, sourceOfRun } from './subjects.ts';

const SWEEPS = '/workspaces/:workspace_id/sweeps/';
const SWEEP = '/workspaces/:workspace_id/sweeps/:sweep_id/';

export const listSweepParameters = route({
  method: 'GET',
  path: '/workspaces/:workspace_id/simulations/:simulation_id/sweep_parameters/',
  summary: 'List the numbers of a run that a sweep can vary',
  permission: 'runSimulations',
  response: Type.Array(parameterSchema),
  async handle({ workspace, params }, services) {
    const row = await findSimulation(services.db, workspace.id, params.simulation_id);
    return parametersOf((await sourceOfRun(services, row)).subject);
  },
});

function checkedPlan(...given: Parameters<typeof planSweep>): ReturnType<typeof planSweep> {
  try {
    return planSweep(...given);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw invalid(error.field === 'time' ? 'time' : 'parameters', `${error.message}.`);
  }
}

export const createSweep = route({
  method: 'POST',
  path: SWEEPS,
  summary: 'Start a sweep of a scenario or a run',
  description: 'Answers once its runs are queued.',
  permission: 'runSimulations',
  body: newSweepSchema,
  response: sweepSummarySchema,
  status: 201,
  async handle({ workspace, user, body }, services) {
    const { twinName, origin, ...source } = await sourceOf(services, workspace.id, body);
    const { parameters, time, points } = checkedPlan(source.subject, body);
    const id = randomUUID();
    const created_at = now();
    const base: SweepBase = {
      ...source,
      about: { ...source.about, sweep_id: id, created_at },
      parameters,
      time,
    };
    const varied = parameters.map(({ label }) => label).join(', ');
    const row = {
      id,
      workspace_id: workspace.id,
      account_id: user.id,
      name: optionalText(body.name) ?? `Sweep: ${varied}`.slice(0, MAX_SWEEP_NAME_LENGTH),
      twin_name: twinName,
      created_at,
      plan: JSON.stringify({ parameters, time: time ?? null }),
      origin: JSON.stringify(origin),
      base: JSON.stringify(base),
    };
    await assertQuota(services, workspace, row.base.length);
    await addSweep(services, row, points, body.keep_files ?? false);
    return (await presentSweeps(services.db, [row]))[0];
  },
});

export const listSweeps = route({
  method: 'GET',
  path: SWEEPS,
  summary: 'List the sweeps, newest first',
  permission: 'read',
  query: Type.Object(pageFields),
  response: pageOf(sweepSummarySchema),
  async handle({ workspace, query: { page, page_size } }, { db }) {
    const all = db.selectFrom('sweeps').where('workspace_id', '=', workspace.id);
    const { count } = await all
      .select(({ fn }) => fn.countAll().as('count'))
      .executeTakeFirstOrThrow();
    const rows = await all
      .select(SWEEP_COLUMNS)
      .orderBy('created_at', 'desc')
      .orderBy('id')
      .limit(page_size)
      .offset((page - 1) * page_size)
      .execute();
    return { count: Number(count), results: await presentSweeps(db, rows) };
  },
});

export const getSweep = route({
  method: 'GET',
  path: SWEEP,
  summary: "Get a sweep, with its runs' figures",
  permission: 'read',
  response: sweepSchema,
  handle: async ({ params }, { db }) => presentSweep(db, await findSweep(db, params)),
});

export const downloadSweep = route({
  method: 'GET',
  path: `${SWEEP}csv/`,
  summary: "Download a sweep's table",
  permission: 'read',
  binary: 'text/csv; charset=utf-8',
  async handle({ params, reply }, { db }) {
    const { name, parameters, points } = await presentSweep(db, await findSweep(db, params));
    void reply.header('content-disposition', attachment(`${fileStem(name) || 'sweep'}.csv`));
    return Buffer.from(sweepCsv(parameters, points));
  },
});

export const cancelSweep = route({
  method: 'POST',
  path: `${SWEEP}cancel/`,
  summary: 'Cancel the runs of a sweep that have not ended',
  permission: 'runSimulations',
  worksOnFullDisk: true,
  response: sweepSummarySchema,
  async handle({ params }, services) {
    const row = await findSweep(services.db, params);
    await withdrawPoints(services, row.id);
    return (await presentSweeps(services.db, [row]))[0];
  },
});

export const keepSweepFile = route({
  method: 'POST',
  path: `${SWEEP}points/:number/file/`,
  summary: 'Run a point of a sweep again, and keep its file',
  description: 'It answers at once. A point that has a file stays as it is.',
  permission: 'runSimulations',
  async handle({ workspace, user, params }, services) {
    const { id } = await findSweep(services.db, params);
    const number = /^\d{1,6}$/.test(params.number) ? Number(params.number) : 0;
    const { job_id, keeps_file } = await services.db
      .selectFrom('sweep_points')
      .select(['job_id', 'keeps_file'])
      .where((point) => point.and({ sweep_id: id, number }))
      .executeTakeFirstOrThrow(() => notFound('Point'));
    if (job_id && !keeps_file) throw refusal(409, 'under_way', 'This run has not ended yet.');
    await assertQuota(services, workspace, 1);
    await queueForFile(services, id, number, user.id);
  },
});

export const deleteSweep = route({
  method: 'DELETE',
  path: SWEEP,
  summary: 'Delete a sweep',
  description: 'Its runs are cancelled. The files that it kept stay in the workspace.',
  permission: 'runSimulations',
  async handle({ params }, services) {
    const { id } = await findSweep(services.db, params);
    await withdrawPoints(services, id);
    await services.db.deleteFrom('sweeps').where('id', '=', id).execute();
  },
});
