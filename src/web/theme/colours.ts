import type { CSSVariablesResolver, MantineColorsTuple } from '@mantine/core';

// Shade 5 fills buttons and badges, so each is dark enough for white text at 4.5:1.
export const colors: Record<string, MantineColorsTuple> = {
  plasma: [
    '#f1f2ff',
    '#e2e4fd',
    '#c5c9fa',
    '#a9aef7',
    '#979df4',
    '#5257d6',
    '#4448c0',
    '#383ba3',
    '#2e3185',
    '#282b73',
  ],
  red: [
    '#fff3f2',
    '#fee4e2',
    '#fdc8c4',
    '#fca49e',
    '#f98880',
    '#cc2f2a',
    '#b52622',
    '#9c211e',
    '#851e1b',
    '#741c1a',
  ],
  teal: [
    '#ebfbf5',
    '#d2f4e7',
    '#a6e8d1',
    '#72d6b6',
    '#45c29d',
    '#0b7a5d',
    '#096b52',
    '#085c47',
    '#074d3c',
    '#064334',
  ],
  orange: [
    '#fff7eb',
    '#feebcd',
    '#fdd69b',
    '#fbbd66',
    '#f7a53b',
    '#a85605',
    '#944a06',
    '#7f3f08',
    '#6c3509',
    '#5e2e09',
  ],
  dark: [
    '#dcdfe8',
    '#bfc3d1',
    '#a0a6b8',
    '#7c8396',
    '#383d4d',
    '#2d3140',
    '#242835',
    '#1b1e29',
    '#14161f',
    '#0e1017',
  ],
};

/** `--app-canvas` lies behind cards, and `--app-line` separates surfaces. Muted text keeps 4.5:1. */
export const cssVariablesResolver: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--app-canvas': '#f6f7fa',
    '--app-line': '#e2e5ec',
    '--mantine-color-text': '#1c2030',
    '--mantine-color-dimmed': '#5c6475',
    '--mantine-color-placeholder': '#6d7586',
    '--mantine-color-error': 'var(--mantine-color-red-5)',
  },
  dark: {
    '--app-canvas': 'var(--mantine-color-dark-8)',
    '--app-line': 'var(--mantine-color-dark-5)',
    '--mantine-color-placeholder': '#8d94a7',
    '--mantine-color-error': 'var(--mantine-color-red-4)',
  },
});
