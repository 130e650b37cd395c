import type { MappingItem, StoredMapping } from '../../model/graphs/mapping.ts';
import type { GraphTemplate, Variable } from '../../model/graphs/template.ts';
import type { KnownMappings } from '../mapping/orientation.ts';
import type { OpenFile } from '../sources/openFile.ts';

/** A claim says that a graph shows certain sources of a file. */
export interface Claim {
  file: OpenFile;
  graph: GraphTemplate;
  mapping: StoredMapping;
  /** The file's other graphs, which are evidence for or against this one. */
  known: KnownMappings;
  /** The file's other graphs before they were held against each other. */
  unreviewed: KnownMappings;
}

/** An objection is what speaks against a claim. */
export interface Objection {
  reason: string;
  /** The same sources in the unit that would remove the objection. */
  mended?: MappingItem[];
  /** The evidence leaves no other reading, so the mended mapping is taken without asking. */
  isSettled?: boolean;
  /** The sources are so unlikely to be right that the graph's card does not offer them. */
  isHopeless?: boolean;
}

export type Check = (claim: Claim) => Objection | undefined;

/** Gives some variables a unit that the file does not state. */
export function inUnit(items: MappingItem[], variables: Variable[], unit: string): MappingItem[] {
  return items.map((item) =>
    variables.includes(item.variable) ? { ...item, source_unit: unit, unit_assumed: true } : item,
  );
}

/** Writes a number with three digits, for a reason that users read. */
export function roughly(value: number): string {
  const rounded = Number(value.toPrecision(3));
  return Math.abs(rounded) >= 1e5 ? rounded.toExponential().replace('+', '') : String(rounded);
}
