import { createTheme } from '@mantine/core';

export const FONT = '"Inter Variable", system-ui, sans-serif';

const small = { defaultProps: { size: 'xs' } };

// Removing the scroll bar sets a variable on the body, which has every point of every plot styled again.
const overlaid = { transitionProps: { duration: 0 }, removeScrollProps: { removeScrollBar: false } };

export const theme = createTheme({
  fontFamily: FONT,
  fontFamilyMonospace: 'ui-monospace, "SF Mono", Menlo, Consolas, "Liberation Mono", monospace',
  fontSizes: { xs: '13px', sm: '13px', md: '14px', lg: '16px', xl: '20px' },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  primaryColor: 'accent',
  primaryShade: 7,
  colors: {
    accent: [
      '#e8f5f4',
      '#d0ebe9',
      '#a3d9d6',
      '#74c9c5',
      '#52bfba',
      '#2ba5a2',
      '#16898b',
      '#0d7377',
      '#0a5f63',
      '#084c50',
    ],
    dark: [
      '#e4e8ea',
      '#bcc4c9',
      '#9ba6ad',
      '#78848c',
      '#3b444b',
      '#2d353b',
      '#20272c',
      '#171c20',
      '#12171a',
      '#0d1113',
    ],
  },
  components: {
    Button: { defaultProps: { size: 'xs', fw: 500 } },
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    CloseButton: { defaultProps: { 'aria-label': 'Close' } },
    Menu: {
      defaultProps: {
        shadow: 'md',
        position: 'bottom-end',
        withInitialFocusPlaceholder: false,
        transitionProps: { duration: 0 },
      },
    },
    Modal: { defaultProps: { ...overlaid, radius: 10 } },
    Drawer: { defaultProps: overlaid },
    // Otherwise it counts as a second banner of the page.
    ModalHeader: { defaultProps: { role: 'none' } },
    DrawerHeader: { defaultProps: { role: 'none' } },
    Tooltip: {
      defaultProps: {
        multiline: true,
        maw: 300,
        openDelay: 250,
        events: { hover: true, focus: true, touch: true },
        transitionProps: { duration: 0 },
      },
    },
    Checkbox: small,
    MultiSelect: small,
    NativeSelect: small,
    NumberInput: small,
    Select: small,
    Switch: small,
    TagsInput: small,
    TextInput: small,
    Textarea: small,
  },
});
