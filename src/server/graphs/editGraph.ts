/** Changes a custom graph, and updates the mappings of the files that are mapped to it. */
import { API_GEOMETRY_NAMES, API_NAMES } from '../../model/graphs/apiNames.ts';
import { CUSTOM_GROUP, isCustom } from '../../model/graphs/catalogue.ts';
import { buildTemplate } from '../../model/graphs/definition.ts';
import type { GraphEdit } from '../../model/graphs/editing.ts';
import type { StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';
import type { FileRow } from '../db/tables.ts';
import { findFile } from '../files/files.ts';
import { ApiError, invalid } from '../http/errors.ts';
import { requiredText } from '../http/textFields.ts';
import type { CallServices } from '../services.ts';
import { defineFormula, refuseFormula } from './formulas.ts';
import { mappedFiles, storeMapping } from './mappings.ts';
import { readFile } from './reading.ts';
import { changeCustomGraph, findGraph } from './templates.ts';

const MAX_NAMED_FILES = 5;

interface Remapped {
  file: FileRow;
  /** There is no mapping where the graph no longer fits the file. */
  mapping?: StoredMapping;
}

const VALUE_VARIABLES: Variable[] = [API_NAMES.value, API_GEOMETRY_NAMES.r, API_GEOMETRY_NAMES.z];

const valueSources = ({ items }: StoredMapping): string =>
  JSON.stringify(
    items.filter(({ variable }) => VALUE_VARIABLES.includes(variable)).map(({ source }) => source),
  );

/** Returns all that a mapping must fit in a graph, as a text that can be compared. */
const requirementsOf = ({ type, variables }: GraphTemplate): string =>
  JSON.stringify([type.name, variables.map(({ unit }) => unit)]);

/** Ignores the refusal of a mapping, but rethrows the error of a reader that failed or is busy. */
function unlessRefused(error: unknown): undefined {
  const isRefusal =
    error instanceof ApiError &&
    error.status === 400 &&
    error.body.errors[0].code !== 'reader_failed';
  if (!isRefusal) throw error;
  return undefined;
}

/**
 * A file keeps its own mapping where that still fits. Otherwise it takes that of the edited file,
 * but only if the two drew the same sources, so that it never shows other data than before.
 */
async function remapOthers(
  services: CallServices,
  before: GraphTemplate,
  graph: GraphTemplate,
  edited: Required<Remapped>,
): Promise<Remapped[]> {
  if (requirementsOf(before) === requirementsOf(graph)) return [];
  const all = await mappedFiles(services.db, edited.file.workspace_id, graph.id);
  const from = await readFile(services, edited.file, 'portable', {
    graph,
    mapping: edited.mapping,
  });
  const remapped: Remapped[] = [];
  for (const { file, mapping } of all.filter((each) => each.file.id !== edited.file.id)) {
    let checked =
      before.type.name === graph.type.name
        ? await readFile(services, file, 'check', { graph, items: mapping.items }).catch(
            unlessRefused,
          )
        : undefined;
    if (!checked && valueSources(mapping) === valueSources(edited.mapping))
      checked = await readFile(services, file, 'adopt', { graph, from }).catch(unlessRefused);
    remapped.push({ file, mapping: checked?.mapping });
  }
  return remapped;
}

function refuseMisfits(remapped: Remapped[]): void {
  const names = remapped.filter(({ mapping }) => !mapping).map(({ file }) => file.original_name);
  if (names.length === 0) return;
  const more = names.length > MAX_NAMED_FILES ? [`${names.length - MAX_NAMED_FILES} more`] : [];
  const listed = new Intl.ListFormat('en-GB').format([...names.slice(0, MAX_NAMED_FILES), ...more]);
  throw invalid(
    'unmap_misfits',
    `The new type or unit does not fit the mapping of ${listed}.`,
    'misfits',
  );
}

export async function editGraph(
  services: CallServices,
  workspaceId: string,
  graphId: string,
  edit: GraphEdit,
): Promise<GraphTemplate> {
  const { db } = services;
  const before = await findGraph(db, workspaceId, graphId);
  if (!isCustom(before)) throw invalid(null, 'A graph of the catalogue cannot be changed.');
  const naming = edit.name === undefined ? {} : { name: requiredText(edit.name, 'name', 'Name') };
  if (before.computed ? edit.definition : edit.formula !== undefined)
    throw invalid(null, 'A formula cannot become a mapped graph, nor a mapped graph a formula.');
  if (!edit.definition) {
    const fileIds = edit.file_ids ?? [];
    const defined =
      edit.formula &&
      (await defineFormula(services, workspaceId, edit.formula, fileIds).catch(refuseFormula));
    const change = { ...naming, ...defined };
    return db.transaction().execute((trx) => changeCustomGraph(trx, workspaceId, graphId, change));
  }

  const { type, file_id, mapping: items } = edit.definition;
  const file = await findFile(db, workspaceId, file_id);
  const { definition, mapping } = await readFile(services, file, 'define', {
    name: before.name,
    type,
    items,
  });
  const graph = buildTemplate({ ...definition, key: graphId }, CUSTOM_GROUP, before.display_order);
  const others = await remapOthers(services, before, graph, { file, mapping });
  if (!edit.unmap_misfits) refuseMisfits(others);
  return db.transaction().execute(async (trx) => {
    for (const each of [{ file, mapping }, ...others])
      await storeMapping(trx, each.file, graphId, each.mapping);
    return changeCustomGraph(trx, workspaceId, graphId, {
      ...naming,
      type,
      quantities: definition.quantities,
    });
  });
}
