import type { Machine } from '../physics/machine/machine.ts';
import { presetsOf, TWINS, type Preset } from './registry.ts';

/** A machine with the presets that run on it. It is either built in or made from a drawing. */
export interface RunnableTwin {
  /** The API uses the key as the twin's id too. */
  key: string;
  name: string;
  description: string;
  drawn: boolean;
  machine: Machine;
  presets: Preset[];
}

export const BUILT_IN_TWINS: RunnableTwin[] = TWINS.map(({ key, name, description, machine }) => ({
  key,
  name,
  description,
  drawn: false,
  machine,
  presets: presetsOf(key),
}));
