/** Brings the selected files to one sign convention, which is that of the first that has one. */
import type { FileConvention } from '../../../model/api/files.ts';
import { conventionOf, type Convention, type Sign } from '../../../model/cocos.ts';
import { signKindOf } from '../../../model/graphs/catalogue.ts';
import type { GraphTemplate } from '../../../model/graphs/template.ts';
import type { LabelledFile } from '../fileLabels.ts';

type Part = Exclude<keyof Convention, 'perRadian'>;

/** Returns one sign of a file's convention, if all the COCOS numbers that suit the file agree on it. */
function signIn({ convention }: LabelledFile, part: Part): Sign | undefined {
  const signs = new Set(convention?.cocos.map((cocos) => conventionOf(cocos)[part]));
  return signs.size === 1 ? [...signs][0] : undefined;
}

/** Finds the file whose convention `file` is brought to, if that reverses the sign of a graph. */
export function reversedToMatch(
  file: LabelledFile,
  graph: GraphTemplate,
  selection: LabelledFile[],
): LabelledFile | undefined {
  const kind = signKindOf(graph);
  // Many codes store |q|, so where every q is positive, the files already agree.
  if (kind === 'q' && !selection.some(({ convention }) => convention?.q_is_negative))
    return undefined;
  const parts = {
    flux: ['flux', 'toroidal'],
    q: ['poloidal'],
    toroidal: ['toroidal'],
    flips: [],
  } as const;
  const differing = parts[kind ?? 'flips'].flatMap((part) => {
    const first = selection.find((each) => signIn(each, part));
    return first && signIn(first, part)! * (signIn(file, part) ?? 0) < 0 ? [first] : [];
  });
  return differing.length === 1 ? differing[0] : undefined;
}

/** Writes `COCOS 11`, or `COCOS 1 or 5` where the data cannot tell. */
export const cocosText = ({ cocos }: FileConvention): string =>
  `COCOS ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(cocos.map(String))}`;

export function conventionNotes(
  graph: GraphTemplate,
  shown: LabelledFile[],
  selection: LabelledFile[],
): string[] {
  return shown.flatMap((file) => {
    const model = reversedToMatch(file, graph, selection);
    if (!model) return [];
    const change = `from ${cocosText(file.convention!)} to the ${cocosText(model.convention!)} of ${model.label}`;
    return `${file.label}: sign reversed, ${change}`;
  });
}
