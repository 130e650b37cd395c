/**
 * A flat file can spell a tree in its names, as dumps of MDSplus do: `\MAG::TOP.IP` or `mag.ip.data`.
 * The general layout is shown that tree, and its findings are given back under the stored names.
 */
import { posix } from 'node:path';
import { parseUnit } from '../../model/units/parse.ts';
import type { Container, Dimension } from '../containers/container.ts';
import { withAncestors } from '../containers/paths.ts';
import { TreeContainer } from '../containers/treeContainer.ts';
import { unlessDamaged } from '../errors.ts';
import { meaningsOf } from '../mapping/names.ts';
import { lazy, perObject } from '../memo.ts';
import { OpenFile, type Layout } from '../sources/openFile.ts';
import type { SourceArray } from '../sources/sourceArray.ts';
import { isGenericName } from '../sources/statedUnit.ts';
import { general } from './general/layout.ts';

const MAX_NAMES = 2000;
const NODE_PATH = /^\\?[a-z]\w*(?:(?:\.|::?)[a-z]\w*){1,16}$/i;

/** A name is no path if its last part only qualifies the rest, as in `Ip.kA` or `ip.measured`. */
function nodesIn(name: string): string[] {
  if (!NODE_PATH.test(name)) return [name];
  const nodes = name.split(/[\\.:]+/).filter(Boolean);
  const last = nodes[nodes.length - 1];
  const isNode = isGenericName(last) || (meaningsOf(last).length > 0 && !parseUnit(last));
  return isNode || meaningsOf(name).length === 0 ? nodes : [name];
}

/** Returns the path in the tree for each stored path. A node that has others below it keeps its values as `data`. */
function nestedPaths(container: Container): Map<string, string> {
  const paths = [...container.children('/')].map((name) => [
    `/${name}`,
    `/${nodesIn(name).join('/')}`,
  ]);
  const groups = new Set(paths.flatMap(([, nested]) => withAncestors(posix.dirname(nested))));
  return new Map(
    paths.map(([stored, nested]) => [stored, groups.has(nested) ? `${nested}/data` : nested]),
  );
}

const renamed = (dimensions: Dimension[], names: Map<string, string>): Dimension[] =>
  dimensions.map(({ scale, label }) => ({ scale: scale && (names.get(scale) ?? scale), label }));

function attributesAt(container: Container, path: string) {
  const attributes = container.attributes(path);
  return Object.fromEntries(
    attributes.names.map((name) => [name, attributes.texts(name) ?? attributes.numbers(name)]),
  );
}

const treeOf = perObject(({ container }: OpenFile) => {
  const toNested = nestedPaths(container);
  const tree = new TreeContainer();
  for (const [stored, nested] of [['/', '/'], ...toNested]) {
    // A dataset that is damaged is left out of the tree, and is still listed with the cause.
    unlessDamaged(() => {
      const attributes = attributesAt(container, stored);
      const texts = container.texts(stored);
      if (stored === '/') tree.addGroup(nested, attributes);
      else if (texts) tree.addTexts(nested, texts, attributes);
      else {
        const array = container.array(stored);
        const dimensions = (): Dimension[] =>
          renamed(array.dimensions?.() ?? array.shape.map(() => ({})), toNested);
        tree.addArray(nested, { ...array, dimensions }, attributes);
      }
      return [];
    });
  }
  const toStored = new Map([...toNested].map(([stored, nested]) => [nested, stored]));
  return { file: new OpenFile(tree, general), toNested, toStored };
});

/** Returns a source of the tree, under the path by which it was asked for. */
function fromTree(path: string, file: OpenFile): SourceArray | undefined {
  const tree = treeOf(file);
  const source = tree.file.find(tree.toNested.get(path) ?? path);
  return (
    source && {
      ...source,
      path,
      dimensions: lazy(() => renamed(source.dimensions(), tree.toStored)),
    }
  );
}

function spellsTree(container: Container): boolean {
  const names = [...container.children('/')];
  const endsInKnownName = (name: string): boolean => {
    const nodes = nodesIn(name);
    return nodes.length > 1 && nodes.slice(-2).some((node) => meaningsOf(node).length > 0);
  };
  if (names.length > MAX_NAMES || !names.some(endsInKnownName)) return false;
  const isPlain = (path: string): boolean =>
    container.entry(path)?.kind === 'dataset' &&
    unlessDamaged(() => container.fields(path)).length === 0;
  const paths = nestedPaths(container);
  return [...paths.keys()].every(isPlain) && new Set(paths.values()).size === paths.size;
}

export const dottedNames: Layout = {
  name: 'Dotted names',
  matches: spellsTree,
  refine: (source, file) => fromTree(source.path, file) ?? source,
  derive: fromTree,
  propose(file) {
    const tree = treeOf(file);
    return tree.file.proposals().map((proposal) => ({
      ...proposal,
      items: proposal.items.map((item) => ({
        ...item,
        source: tree.toStored.get(item.source) ?? item.source,
      })),
    }));
  },
};
