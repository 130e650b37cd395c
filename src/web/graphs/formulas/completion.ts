/** Completes the names of graphs, functions and datasets in the formula editor. */
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { CONSTANTS, FUNCTIONS, usageOf } from '../../../model/formula/check.ts';
import { hasSlices, isGeometry, kindOf } from '../../../model/graphs/kinds.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import { listSources } from '../../api/graphs.ts';
import { isMapped } from '../arrangement.ts';
import type { LabelledFile } from '../fileLabels.ts';
import { quoted, referenceTo } from './writing.ts';

const MAX_LISTED_DATASETS = 50;

export interface Names {
  workspaceId: string;
  graphs: GraphTemplate[];
  files: LabelledFile[];
}

export const isInput = (graph: GraphTemplate): boolean =>
  !graph.computed && !isGeometry(kindOf(graph)) && !hasSlices(kindOf(graph));

/** A graph is found by its key or by any word of its name. Those that the files have come first. */
function optionsFor(typed: string, { graphs, files }: Names): Completion[] {
  const all: Completion[] = [
    ...graphs.filter(isInput).map((graph) => {
      const isThere = isMapped(graph, files);
      const detail = isThere ? graph.name : `${graph.name} (not in these files)`;
      return { label: referenceTo(graph, graphs), detail, boost: isThere ? 2 : 0 };
    }),
    ...[...FUNCTIONS].map(([name, { help }]) => ({
      label: name,
      displayLabel: usageOf(name),
      apply: `${name}(`,
      detail: help,
      boost: 1,
    })),
    ...[...CONSTANTS.keys()].map((label) => ({ label, boost: 1 })),
  ];
  const word = typed.toLowerCase();
  function rank({ label, detail = '', boost = 0, apply }: Completion): number {
    if (label.toLowerCase() === word) return 20;
    if (label.toLowerCase().startsWith(word)) return 10 + boost;
    return !apply &&
      detail
        .toLowerCase()
        .split(/\W+/)
        .some((each) => each.startsWith(word))
      ? 1 + boost
      : 0;
  }
  return all.filter((option) => rank(option) > 0).sort((a, b) => rank(b) - rank(a));
}

async function datasetsFor(typed: string, { workspaceId, files }: Names): Promise<Completion[]> {
  const { results } = await listSources({
    workspace_id: workspaceId,
    file_id: files[0].id,
    search: typed.slice(-200),
    offset: 0,
    limit: MAX_LISTED_DATASETS,
  });
  return results
    .filter(({ kind, problem }) => kind === 'values' && !problem)
    .map(({ path, shape, unit }) => ({
      label: quoted(path),
      detail: [shape.join(' × '), unit].filter(Boolean).join(' · '),
    }));
}

export async function complete(
  context: CompletionContext,
  names: Names,
): Promise<CompletionResult | null> {
  const before = context.state.sliceDoc(0, context.pos);
  const unclosed = /["[].*$/.exec(
    before.replaceAll(/"(?:\\.|[^"\\])*"|\[[^\]"]*\]/g, '').replace(/\[\]/g, ''),
  )?.[0];
  if (unclosed !== undefined) {
    if (!unclosed.startsWith('"/')) return null;
    const to = context.pos + Number(context.state.sliceDoc(context.pos, context.pos + 1) === '"');
    const options = await datasetsFor(unclosed.slice(1), names).catch(() => []);
    return { from: context.pos - unclosed.length, to, options, filter: false };
  }
  const word = /(?<![\w.])[A-Za-z_]\w*$/.exec(before)?.[0] ?? '';
  if (!word && !context.explicit) return null;
  const options = optionsFor(word, names);
  // A name that is complete needs no list, which would take the next Enter.
  const isComplete = options[0]?.label === word && !options[0].apply && !context.explicit;
  return isComplete ? null : { from: context.pos - word.length, options, filter: false };
}
