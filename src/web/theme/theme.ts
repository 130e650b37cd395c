import { createTheme, rem } from '@mantine/core';
import { COLOURS } from './colours.ts';

const inRem = (sizes: Record<string, number>): Record<string, string> =>
  Object.fromEntries(Object.entries(sizes).map(([name, pixels]) => [name, rem(pixels)]));

const BODY_FONT = "'Inter Variable', Inter, system-ui, sans-serif";
const CLOSE_BUTTON = { 'aria-label': 'Close' };

export const theme = createTheme({
  colors: COLOURS,
  primaryColor: 'plasma',
  primaryShade: 5,
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  spacing: inRem({ xs: 4, sm: 8, md: 16, lg: 24, xl: 32, xxl: 40 }),
  fontSizes: inRem({ xs: 12, sm: 14, md: 16, lg: 18, xl: 20 }),
  breakpoints: { xs: '40rem', sm: '48rem', md: '64rem', lg: '80rem', xl: '96rem' },
  fontFamily: BODY_FONT,
  headings: {
    fontFamily: `Oxygen, ${BODY_FONT}`,
    fontWeight: '700',
    sizes: {
      h1: { fontSize: rem(24) },
      h2: { fontSize: rem(20) },
      h3: { fontSize: rem(18) },
      h4: { fontSize: rem(16) },
      h5: { fontSize: rem(14) },
      h6: { fontSize: rem(12) },
    },
  },
  // Components are named here and not imported, so that one that only a later screen uses stays out
  // of the first download.
  components: {
    Drawer: {
      defaultProps: {
        position: 'right',
        closeOnClickOutside: true,
        closeOnEscape: true,
        closeButtonProps: CLOSE_BUTTON,
      },
    },
    Modal: {
      defaultProps: {
        padding: 'lg',
        radius: 'lg',
        overlayProps: { backgroundOpacity: 0.45 },
        closeButtonProps: CLOSE_BUTTON,
      },
    },
    Menu: {
      defaultProps: {
        shadow: 'md',
        transitionProps: { transition: 'fade-down', duration: 75 },
        withInitialFocusPlaceholder: false,
      },
    },
    Popover: { defaultProps: { shadow: 'md' } },
    Notification: { defaultProps: { withBorder: true, closeButtonProps: CLOSE_BUTTON } },
    Tooltip: {
      defaultProps: {
        multiline: true,
        maw: 340,
        events: { hover: true, focus: true, touch: true },
      },
    },
    Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 600 } },
  },
});
