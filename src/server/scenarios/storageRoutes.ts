import { randomUUID } from 'node:crypto';
import { Type } from 'typebox';
import {
  newScenarioSchema,
  scenarioNameSchema,
  scenarioRevisionSchema,
  scenarioSummarySchema,
  storedScenarioSchema,
} from '../../model/api/scenarios.ts';
import { now } from '../db/database.ts';
import { notFound, refusal } from '../http/errors.ts';
import { route } from '../http/route.ts';
import { requiredText } from '../http/textFields.ts';
import { assertQuota, SAVING_ALLOWANCE_BYTES } from '../storage/quota.ts';
import { checkedScenario, findScenario, SUMMARY_COLUMNS, twinFor } from './scenarios.ts';

const SCENARIOS = '/workspaces/:workspace_id/scenarios/';
const SCENARIO = '/workspaces/:workspace_id/scenarios/:scenario_id/';

export const listScenarios = route({
  method: 'GET',
  path: SCENARIOS,
  summary: 'List the scenarios, last saved first',
  permission: 'read',
  response: Type.Array(scenarioSummarySchema),
  handle: ({ workspace }, { db }) =>
    db
      .selectFrom('scenarios')
      .select(SUMMARY_COLUMNS)
      .where('workspace_id', '=', workspace.id)
      .orderBy('updated_at', 'desc')
      .execute(),
});

export const createScenario = route({
  method: 'POST',
  path: SCENARIOS,
  summary: 'Add a scenario',
  permission: 'runSimulations',
  body: newScenarioSchema,
  response: scenarioSummarySchema,
  status: 201,
  async handle({ workspace, body }, services) {
    const name = requiredText(body.name, 'name', 'Name');
    const scenario = checkedScenario(body.content, 'content');
    const twin = await twinFor(services.db, workspace.id, scenario, 'content');
    const content = JSON.stringify(scenario);
    await assertQuota(services, workspace, content.length);
    const summary = { id: randomUUID(), name, twin: twin.key, version: 1, updated_at: now() };
    await services.db
      .insertInto('scenarios')
      .values({ ...summary, workspace_id: workspace.id, content })
      .execute();
    return summary;
  },
});

export const getScenario = route({
  method: 'GET',
  path: SCENARIO,
  summary: 'Get a scenario with its content',
  permission: 'read',
  response: storedScenarioSchema,
  async handle({ params }, { db }) {
    const row = await findScenario(db, params);
    return { ...row, content: JSON.parse(row.content) };
  },
});

export const saveScenario = route({
  method: 'PUT',
  path: SCENARIO,
  summary: "Replace a scenario's content",
  description: 'A version that is not the latest gets a 409, and changes nothing.',
  permission: 'runSimulations',
  body: scenarioRevisionSchema,
  response: scenarioSummarySchema,
  async handle({ workspace, params, body }, services) {
    const { db } = services;
    const stored = await findScenario(db, params);
    const scenario = checkedScenario(body.content, 'content');
    // A scenario whose drawn twin has been deleted can still be saved.
    if (scenario.twin !== stored.twin) await twinFor(db, workspace.id, scenario, 'content');
    const content = JSON.stringify(scenario);
    await assertQuota(services, workspace, content.length - SAVING_ALLOWANCE_BYTES);
    return db
      .updateTable('scenarios')
      .set({ content, twin: scenario.twin, version: body.version + 1, updated_at: now() })
      .where('id', '=', stored.id)
      .where('version', '=', body.version)
      .returning(SUMMARY_COLUMNS)
      .executeTakeFirstOrThrow(() =>
        refusal(409, 'stale_version', 'Someone else has saved this scenario meanwhile.'),
      );
  },
});

export const renameScenario = route({
  method: 'PATCH',
  path: SCENARIO,
  summary: 'Rename a scenario',
  permission: 'runSimulations',
  body: scenarioNameSchema,
  response: scenarioSummarySchema,
  handle: async ({ params, body }, { db }) =>
    db
      .updateTable('scenarios')
      .set({ name: requiredText(body.name, 'name', 'Name') })
      .where('id', '=', (await findScenario(db, params)).id)
      .returning(SUMMARY_COLUMNS)
      .executeTakeFirstOrThrow(() => notFound('Scenario')),
});

export const deleteScenario = route({
  method: 'DELETE',
  path: SCENARIO,
  summary: 'Delete a scenario',
  description: 'Its runs and sweeps stay.',
  permission: 'runSimulations',
  async handle({ params }, { db }) {
    const { id } = await findScenario(db, params);
    await db.deleteFrom('scenarios').where('id', '=', id).execute();
  },
});
