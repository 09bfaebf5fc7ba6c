import { type CSSVariablesResolver, createTheme } from '@mantine/core';

const FONT_TIMEOUT = 6000;

/** Keeps the system font if the web font loads too late, because switching would move text while the user reads. */
export async function switchToWebFont(): Promise<void> {
  const started = performance.now();
  const loaded = await document.fonts.load('1em "Inter Variable"').catch(() => []);
  if (loaded.length > 0 && performance.now() - started < FONT_TIMEOUT)
    document.documentElement.classList.add('web-font');
}

const inputs = { defaultProps: { size: 'md', inputWrapperOrder: ['label', 'description', 'error', 'input'] } };
const closeButtonProps = { 'aria-label': 'Close', size: 'lg' };

export const theme = createTheme({
  primaryColor: 'teal',
  primaryShade: 7,
  colors: {
    teal: [
      '#ebf7f5',
      '#d3ede9',
      '#a8dcd5',
      '#8fe3d4',
      '#5fc4b8',
      '#2f9f98',
      '#15807e',
      '#0b6b6b',
      '#0a5254',
      '#0a3d3f',
    ],
    gray: [
      '#f7f6f3',
      '#f0eeea',
      '#e5e2dc',
      '#d6d3cd',
      '#8a847c',
      '#78716c',
      '#625c56',
      '#4a4541',
      '#2e2b28',
      '#1c1917',
    ],
    dark: [
      '#ece9e4',
      '#c9c5be',
      '#aaa59d',
      '#8a857e',
      '#7a756e',
      '#383532',
      '#2a2826',
      '#201e1d',
      '#171615',
      '#100f0e',
    ],
    red: ['#fdf1f0', '#fadedb', '#f5bbb5', '#ffa69d', '#ff8f85', '#d9534a', '#b42318', '#b42318', '#912018', '#7a1a14'],
  },
  black: '#1c1917',
  fontFamily: 'var(--font)',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, Consolas, monospace',
  headings: {
    fontWeight: '650',
    sizes: { h1: { fontSize: '1.75rem', lineHeight: '1.2' }, h2: { fontSize: '1.2rem' }, h3: { fontSize: '1rem' } },
  },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    TextInput: inputs,
    Textarea: inputs,
    NativeSelect: inputs,
    Modal: { defaultProps: { closeButtonProps, padding: 'lg', radius: 10, transitionProps: { duration: 0 } } },
    Drawer: {
      defaultProps: { closeButtonProps, padding: 'lg', position: 'right', size: 860, transitionProps: { duration: 0 } },
    },
    Progress: { defaultProps: { bg: 'var(--line)' } },
    Anchor: { defaultProps: { underline: 'always', inherit: true } },
  },
});

export const cssVariables: CSSVariablesResolver = () => {
  const shared = {
    '--mantine-color-dimmed': 'var(--muted)',
    '--mantine-color-placeholder': 'var(--muted)',
    '--mantine-color-error': 'var(--bad)',
    '--mantine-color-anchor': 'var(--accent)',
  };
  return { variables: {}, light: shared, dark: shared };
};
