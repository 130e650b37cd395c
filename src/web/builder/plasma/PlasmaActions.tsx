import { Button } from '@mantine/core';
import { IconAtom2, IconPlayerPlay } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { useWorkspace } from '../../shell/workspaceContext.ts';
import { edit } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';
import { TwinDialog } from './TwinDialog.tsx';

export function PlasmaActions(): ReactNode {
  const editor = useEditor();
  const isSolving = useEditorState((state) => state.isSolving);
  const { abilities } = useWorkspace();
  const [isNaming, setNaming] = useState(false);

  function toggleSolving(): void {
    if (!isSolving) edit(editor, undefined, (replica) => (replica.plasmaShape.show = true));
    editor.setState(({ options }) => ({
      isSolving: !isSolving,
      options: { ...options, inspector: true },
    }));
  }

  return (
    <>
      <Button
        size="xs"
        variant={isSolving ? 'light' : 'default'}
        aria-pressed={isSolving}
        leftSection={<IconAtom2 size={15} />}
        onClick={toggleSolving}
      >
        Solve equilibrium
      </Button>
      <Button
        size="xs"
        disabled={!abilities.runSimulations}
        leftSection={<IconPlayerPlay size={15} />}
        onClick={() => allFieldsValid() && setNaming(true)}
      >
        Use in simulations
      </Button>
      {isNaming && <TwinDialog onClose={() => setNaming(false)} />}
    </>
  );
}
