/** A workspace has the graphs of the catalogue, and the custom graphs that its editors have added. */
import { randomUUID } from 'node:crypto';
import { CUSTOM_GROUP, findTemplate } from '../../model/graphs/catalogue.ts';
import { buildTemplate, type GraphDefinition } from '../../model/graphs/definition.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { Database } from '../db/database.ts';
import { invalid, notFound } from '../http/errors.ts';

interface CustomGraphRow {
  id: string;
  workspace_id: string;
  definition: string;
  display_order: number;
}

declare module '../db/tables.ts' {
  interface Tables {
    custom_graphs: CustomGraphRow;
  }
}

const MAX_CUSTOM_GRAPHS = 1000;

const present = ({ id, definition, display_order }: CustomGraphRow): GraphTemplate =>
  buildTemplate({ ...JSON.parse(definition), key: id }, CUSTOM_GROUP, display_order);

const ofWorkspace = (db: Database, workspaceId: string) =>
  db.selectFrom('custom_graphs').selectAll().where('workspace_id', '=', workspaceId);

const customRow = (db: Database, workspaceId: string, graphId: string): Promise<CustomGraphRow> =>
  ofWorkspace(db, workspaceId)
    .where('id', '=', graphId)
    .executeTakeFirstOrThrow(() => notFound('Graph'));

export async function customGraphs(db: Database, workspaceId: string): Promise<GraphTemplate[]> {
  return (await ofWorkspace(db, workspaceId).orderBy('display_order').execute()).map(present);
}

export async function findGraph(
  db: Database,
  workspaceId: string,
  graphId: string,
): Promise<GraphTemplate> {
  return findTemplate(graphId) ?? present(await customRow(db, workspaceId, graphId));
}

export async function findMappableGraph(
  db: Database,
  workspaceId: string,
  graphId: string,
): Promise<GraphTemplate> {
  const graph = await findGraph(db, workspaceId, graphId);
  if (graph.computed) throw invalid(null, 'A formula has no mapping. Map its inputs instead.');
  return graph;
}

export async function addCustomGraph(
  db: Database,
  workspaceId: string,
  definition: Omit<GraphDefinition, 'key'>,
): Promise<GraphTemplate> {
  const others = await customGraphs(db, workspaceId);
  if (others.length >= MAX_CUSTOM_GRAPHS) {
    throw invalid(null, `A workspace can have at most ${MAX_CUSTOM_GRAPHS} custom graphs.`);
  }
  const row = {
    id: randomUUID(),
    workspace_id: workspaceId,
    definition: JSON.stringify(definition),
    display_order: (others.at(-1)?.display_order ?? 0) + 1,
  };
  await db.insertInto('custom_graphs').values(row).execute();
  return present(row);
}

/** Changes only the parts of the definition that are given. Call it inside a transaction. */
export async function changeCustomGraph(
  trx: Database,
  workspaceId: string,
  graphId: string,
  change: Partial<GraphDefinition>,
): Promise<GraphTemplate> {
  const row = await customRow(trx, workspaceId, graphId);
  const definition = JSON.stringify({ ...JSON.parse(row.definition), ...change });
  await trx.updateTable('custom_graphs').set({ definition }).where('id', '=', graphId).execute();
  return present({ ...row, definition });
}

export async function removeCustomGraph(
  db: Database,
  workspaceId: string,
  graphId: string,
): Promise<void> {
  if (findTemplate(graphId)) throw invalid(null, 'A graph of the catalogue cannot be deleted.');
  await findGraph(db, workspaceId, graphId);
  await db.transaction().execute(async (trx) => {
    await trx.deleteFrom('mappings').where('graph_id', '=', graphId).execute();
    await trx.deleteFrom('custom_graphs').where('id', '=', graphId).execute();
  });
}
