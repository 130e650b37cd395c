import { Anchor, Button, Code, Stack, Text } from '@mantine/core';
import { IconExternalLink } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { getPythonModule } from '../api/notebooks.ts';
import { Dialog } from '../components/Dialog.tsx';
import classes from './notebook.module.css';
import { LoadingNotebook, Overlay } from './Overlay.tsx';
import { fileSnippet } from './starters.ts';
import { NOTEBOOK_PATH } from './useNotebookAddress.ts';

function ConnectDialog({
  fileId,
  onClose,
}: {
  fileId: string | null;
  onClose: () => void;
}): ReactNode {
  const lines = [
    'import separatrix',
    'from getpass import getpass',
    '',
    `workspace = separatrix.connect("${location.origin}", getpass("API key: "))`,
    ...(fileId
      ? [fileSnippet({ id: fileId }), 'path = workspace.fetch(file)']
      : ['workspace.files()']),
  ];
  return (
    <Dialog title="Reach this workspace from Python" size="lg" onClose={onClose}>
      <Stack>
        <Text size="sm">
          Put{' '}
          <Anchor href={getPythonModule.url()} download="separatrix.py" inherit underline="always">
            separatrix.py
          </Anchor>{' '}
          beside your notebook, create a key under <b>API keys</b> in the workspace's menu, and run:
        </Text>
        <Code block style={{ whiteSpace: 'pre-wrap' }}>
          {lines.join('\n')}
        </Code>
      </Stack>
    </Dialog>
  );
}

/** A lab's own JupyterLab or JupyterHub, which has its own sign-in and gets nothing from the app. */
export function LabJupyter({ url }: { url: string }): ReactNode {
  const [loaded, setLoaded] = useState(false);
  const [explaining, setExplaining] = useState(false);
  const [path, navigate] = useLocation();
  const [query] = useSearchParams();
  const fileId = path.startsWith(NOTEBOOK_PATH) ? query.get('file') : null;

  function closeDialog(): void {
    setExplaining(false);
    if (fileId) navigate(NOTEBOOK_PATH, { replace: true });
  }

  return (
    <>
      <div className={classes.toolbar}>
        <Button variant="default" h={32} onClick={() => setExplaining(true)}>
          Reach this workspace
        </Button>
        <Button
          component="a"
          href={url}
          target="_blank"
          variant="subtle"
          h={32}
          ml="auto"
          rightSection={<IconExternalLink size={16} />}
        >
          Open in a new tab
        </Button>
      </div>
      <div className={classes.stage}>
        <iframe
          title="Notebook"
          src={url}
          className={classes.iframe}
          allow="clipboard-read; clipboard-write"
          sandbox="allow-scripts allow-same-origin allow-forms allow-modals allow-downloads allow-popups allow-popups-to-escape-sandbox"
          onLoad={() => setLoaded(true)}
        />
        {!loaded && (
          <Overlay>
            <LoadingNotebook>It comes from {new URL(url).origin}.</LoadingNotebook>
          </Overlay>
        )}
      </div>
      {(explaining || fileId) && <ConnectDialog fileId={fileId} onClose={closeDialog} />}
    </>
  );
}
