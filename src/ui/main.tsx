import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import './theme.css';
import { MantineProvider } from '@mantine/core';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { App } from './App';
import { IS_SINGLE_FILE } from './offline/files';
import { keepSiteOffline } from './offline/install';
import { theme } from './theme';

if (import.meta.env.PROD && !IS_SINGLE_FILE) void keepSiteOffline();

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <MantineProvider theme={theme} defaultColorScheme="auto">
      <App />
    </MantineProvider>
  </StrictMode>,
);
