import type { ElementName } from '../../../model/replica/elements.ts';

export interface Palette extends Record<ElementName, string> {
  background: string;
  grid: string;
  axis: string;
  selection: string;
  fault: string;
  plasma: string;
  flux: string;
  separatrix: string;
}

export const PALETTES: Record<'light' | 'dark', Palette> = {
  light: {
    background: '#ffffff',
    grid: '#eef0f4',
    axis: '#aab0bf',
    selection: '#5257d6',
    fault: '#e0211b',
    plasma: '#c2379b',
    flux: '#7f9cd6',
    separatrix: '#5b21b6',
    vessel: '#5c6475',
    limiter: '#1c2030',
    coil: '#c76a00',
    passive: '#0b7a8a',
    probe: '#0b7a3d',
    loop: '#0072b2',
    tf_coil: '#8a5a2b',
    blanket: '#7d8a1a',
  },
  dark: {
    background: '#1b1e29',
    grid: '#252937',
    axis: '#565d72',
    selection: '#a9aef7',
    fault: '#ff6b63',
    plasma: '#f08ad2',
    flux: '#52699c',
    separatrix: '#c9b3ff',
    vessel: '#a0a6b8',
    limiter: '#eef0f6',
    coil: '#f7a53b',
    passive: '#4cc3d4',
    probe: '#5fd394',
    loop: '#56b4e9',
    tf_coil: '#cf9f6e',
    blanket: '#bcc95a',
  },
};
