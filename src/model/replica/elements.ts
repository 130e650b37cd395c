import type { ShapeKind } from '../../geometry/replica/validation.ts';

export interface NumericField {
  label: string;
  unit?: string;
  whole?: boolean;
}

/** The numeric fields of a shape's metadata, in which 0 means "not entered". */
export const FIELDS = {
  turns: { label: 'Turns' },
  resistance: { label: 'Resistance', unit: 'Ω' },
  inductance: { label: 'Inductance', unit: 'H' },
  maxCurrent: { label: 'Max current', unit: 'A' },
  maxVoltage: { label: 'Max voltage', unit: 'V' },
  nFilamentsRadial: { label: 'Radial filaments', whole: true },
  nFilamentsVertical: { label: 'Vertical filaments', whole: true },
  resistivity: { label: 'Resistivity', unit: 'Ω·m' },
  effectiveLength: { label: 'Effective length', unit: 'mm' },
  kpb: { label: 'Kpb' },
} satisfies Record<string, NumericField>;

export type FieldName = keyof typeof FIELDS;

interface ElementDetails {
  label: string;
  kind: ShapeKind;
  /**
   * The element's numeric fields. It is null for an element that has no metadata, not even a name.
   */
  fields: FieldName[] | null;
}

export const ELEMENT_NAMES = [
  'vessel',
  'limiter',
  'coil',
  'passive',
  'probe',
  'loop',
  'tf_coil',
  'blanket',
] as const;
export type ElementName = (typeof ELEMENT_NAMES)[number];

const FILAMENTS = ['nFilamentsRadial', 'nFilamentsVertical'] as const;

export const ELEMENTS: Record<ElementName, ElementDetails> = {
  vessel: { label: 'Vessel', kind: 'polygon', fields: ['resistivity'] },
  limiter: { label: 'Limiter', kind: 'polygon', fields: null },
  coil: {
    label: 'Coil',
    kind: 'parallelogram',
    fields: ['turns', 'resistance', 'inductance', 'maxCurrent', 'maxVoltage', ...FILAMENTS],
  },
  passive: {
    label: 'Passive',
    kind: 'parallelogram',
    fields: ['resistance', 'turns', ...FILAMENTS],
  },
  probe: { label: 'Probe', kind: 'vector', fields: ['effectiveLength', 'kpb'] },
  loop: { label: 'Loop', kind: 'point', fields: [] },
  tf_coil: { label: 'TF Coil', kind: 'polygon', fields: null },
  blanket: { label: 'Blanket', kind: 'polygon', fields: null },
};
