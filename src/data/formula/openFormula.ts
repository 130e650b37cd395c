/** Opens the graph of a formula in one file, so that it is read like any other. */
import { LRUCache } from 'lru-cache';
import { checkFormula, type Described } from '../../model/formula/check.ts';
import { axesOf, formulaDefinition } from '../../model/formula/definition.ts';
import { FormulaError } from '../../model/formula/syntax.ts';
import type { Input, Term } from '../../model/formula/term.ts';
import { API_NAMES } from '../../model/graphs/apiNames.ts';
import { buildTemplate } from '../../model/graphs/definition.ts';
import type { GraphTemplate } from '../../model/graphs/template.ts';
import { attempt, DataError, invalidFormula } from '../errors.ts';
import type { Mappings } from '../export/graphs.ts';
import { openGraph, type GraphRequest, type OpenGraph } from '../graphs/openGraph.ts';
import { ascendingTrace } from '../graphs/traces.ts';
import { checkDraft } from '../mapping/automatic.ts';
import { customTemplate } from '../mapping/custom.ts';
import { startingDraft } from '../mapping/drafts.ts';
import { memoised, perObject } from '../memo.ts';
import type { OpenFile } from '../sources/openFile.ts';
import { evaluate } from './evaluate.ts';
import { timeBaseOf } from './timeBases.ts';
import { blocksOf, namesOf, SECONDS, valueOf, type Signal, type Value } from './values.ts';

/** This holds what the server has looked up for a formula. */
export interface FormulaRequest {
  formula: string;
  /** The graphs that it names, with the file's mappings. */
  graphs: { name: string; request: GraphRequest }[];
  /** The mappings that make up the file's own equilibrium. */
  equilibrium: Mappings;
  /** The other file whose equilibrium it names. A reader thread opens it as `otherFile`. */
  other?: { workspace_id: string; id: string; equilibrium: Mappings };
}

export interface ReadRequest extends GraphRequest {
  computed?: FormulaRequest;
  otherFile?: OpenFile;
}

const MAX_OPEN_FORMULAS_PER_FILE = 32;

/** A dataset is read as "New graph" would first show it. */
function datasetRequest(file: OpenFile, path: string): GraphRequest {
  const { type, mapping: draft } = startingDraft(file, path, {});
  const { mapping } = checkDraft(file, customTemplate(type), draft);
  return { graph: customTemplate(type, mapping.items), mapping };
}

/** Returns a dataset's graph, or why it has none, or undefined if the file lacks the dataset. */
export function describeDataset(file: OpenFile, path: string): GraphTemplate | string | undefined {
  if (!file.find(path)) return undefined;
  const request = attempt(() => datasetRequest(file, path));
  return request instanceof DataError ? request.message : request.graph;
}

function termOf(formula: string, describe: (input: Input) => Described): Term {
  try {
    return checkFormula(formula, (input) => {
      const described = attempt(() => describe(input));
      return described instanceof DataError ? described.message : described;
    });
  } catch (error) {
    throw error instanceof FormulaError ? invalidFormula(error.message) : error;
  }
}

/** A value that has no time is drawn at time zero, as one from a file is. */
function signalsOf(value: Exclude<Value, { kind: 'frames' }>): Signal[] {
  if (value.kind === 'traces') return value.members;
  const times = timeBaseOf(Float64Array.of(0));
  return value.members.map((each) => ({
    name: each.name,
    times,
    read: () => Float64Array.of(each.value()),
  }));
}

/** Computes in blocks, however many samples are asked for. */
function inBlocks({ read }: Signal, start: number, count: number): Float64Array {
  const values = new Float64Array(count);
  for (const block of blocksOf(start, start + count, 2 ** 19))
    values.set(read(...block), block[0] - start);
  return values;
}

function open(file: OpenFile, { graph: shown, computed, otherFile }: ReadRequest): OpenGraph {
  const { formula, graphs, equilibrium, other } = computed!;
  const dataset = memoised((path: string) => datasetRequest(file, path));
  const requestOf = ({ kind, name }: Input): GraphRequest =>
    kind === 'dataset' ? dataset(name) : graphs.find((each) => each.name === name)!.request;
  const term = termOf(formula, (input) => openGraph(file, requestOf(input)));
  const value = evaluate(term, {
    input: (input) => valueOf(openGraph(file, requestOf(input)), requestOf(input)),
    equilibrium: (remapping) =>
      remapping.file !== undefined && other
        ? { file: otherFile!, mappings: other.equilibrium, isOwn: false }
        : { file, mappings: equilibrium, isOwn: true },
  });

  const inputs = [...new Set(graphs.map(({ request }) => request.graph.id))];
  const definition = {
    ...formulaDefinition(formula, term, inputs),
    key: shown.key,
    name: shown.name,
  };
  const graph = buildTemplate(definition, shown.group, shown.display_order);
  const clock = value.kind === 'numbers' ? { ...SECONDS, assumed: true } : value.clock;
  const common = { graph, axes: { [API_NAMES.time]: clock, ...axesOf(term) } };
  if (value.kind === 'frames')
    return { ...common, names: value.names, kind: 'frames', frames: value.frames };
  // A single signal would otherwise be named after the first of its inputs.
  const names = value.members.length > 1 ? namesOf(value) : [shown.name];
  const traces = signalsOf(value).map((signal, i) =>
    ascendingTrace(
      names[i],
      signal.times.read,
      (start, count) => inBlocks(signal, start, count),
      signal.times.length,
    ),
  );
  return { ...common, names, kind: 'traces', traces };
}

const openFormulasOf = perObject(
  (_file: OpenFile) =>
    new LRUCache<string, { graph: OpenGraph; otherFile?: OpenFile }>({
      max: MAX_OPEN_FORMULAS_PER_FILE,
    }),
);

/** Opens a mapped graph or a formula, and keeps it open with its file. */
export function openRequested(file: OpenFile, request: ReadRequest): OpenGraph {
  const { graph, computed, otherFile } = request;
  if (!computed) return openGraph(file, request);
  const key = JSON.stringify([graph.key, graph.name, computed]);
  const kept = openFormulasOf(file).get(key);
  // The other file may have been closed and opened again since.
  if (kept && kept.otherFile === otherFile) return kept.graph;
  const opened = open(file, request);
  openFormulasOf(file).set(key, { graph: opened, otherFile });
  return opened;
}
