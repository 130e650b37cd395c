import type { ReadRequest } from '../../data/formula/openFormula.ts';
import { formulaId, isFormulaId } from '../../model/formula/address.ts';
import { CUSTOM_GROUP } from '../../model/graphs/catalogue.ts';
import { buildTemplate } from '../../model/graphs/definition.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import type { FileRow } from '../db/tables.ts';
import { notFound, refusal } from '../http/errors.ts';
import type { CallServices } from '../services.ts';
import { formulaRequest, refuseFormula } from './formulas.ts';
import { storedMapping } from './mappings.ts';
import { findGraph } from './templates.ts';

/** The reader finds the type and the units of a formula that is not stored. */
function unstoredFormula(id: string): GraphTemplate {
  const formula = Buffer.from(id.slice(1), 'base64url').toString();
  if (formulaId(formula) !== id.replace(/(?<=.)=+$/, '')) throw notFound('Graph');
  const computed = { formula, inputs: [], log_values: false };
  const definition = { key: id, name: formula, type: '0D', quantities: {}, computed } as const;
  return buildTemplate(definition, CUSTOM_GROUP, 0);
}

/** Finds a file and a graph, with the mapping between them or those of a formula's inputs. */
export async function mappedGraph(
  services: CallServices,
  params: Record<'workspace_id' | 'file_id' | 'graph_id', string>,
): Promise<{ file: FileRow; request: ReadRequest }> {
  const { db, remapper, requester } = services;
  const file = await remapper.current(params.workspace_id, params.file_id, requester.id);
  const graph = isFormulaId(params.graph_id)
    ? unstoredFormula(params.graph_id)
    : await findGraph(db, params.workspace_id, params.graph_id);
  if (graph.computed) {
    const computed = await formulaRequest(services, file, graph.computed.formula).catch(
      refuseFormula,
    );
    return { file, request: { graph, mapping: { items: [] }, computed } };
  }
  const mapping = await storedMapping(db, file.id, graph.id);
  if (!mapping) throw refusal(404, 'not_mapped', 'The file is not mapped to this graph.');
  return { file, request: { graph, mapping } };
}
