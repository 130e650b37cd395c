import { Button, Group, Menu } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import {
  IconAdjustmentsHorizontal,
  IconArrowBackUp,
  IconArrowForwardUp,
  IconChartDots,
  IconPlayerPlay,
} from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { DesignBasis } from '../../../model/api/scenarios.ts';
import { settledTime } from '../../../model/scenario/flatTop.ts';
import { scenarioKnobs } from '../../../model/sweep/parameters.ts';
import { allFieldsValid } from '../../components/fields/validity.ts';
import { IconButton } from '../../components/IconButton.tsx';
import { PageHeader } from '../../components/PageHeader.tsx';
import { SweepDialog } from '../../sweeps/SweepDialog.tsx';
import { SCENARIOS_PATH } from '../address.ts';
import { type DesignState, isMet } from '../design/useDesign.ts';
import { ScenarioMenu } from '../ScenarioMenu.tsx';
import classes from './editor.module.css';
import { useCanEdit, useDocument, useDocumentState } from './editorContext.ts';
import { SaveState } from './SaveState.tsx';
import type { DesignRun } from './useDesignRun.ts';

function UndoButtons(): ReactNode {
  const document = useDocument();
  const undo = () => document.undo();
  const redo = () => document.redo();
  useHotkeys([
    ['mod+Z', undo],
    ['mod+shift+Z', redo],
    ['mod+Y', redo],
  ]);
  return (
    <Group gap={0}>
      <IconButton
        label="Undo"
        icon={IconArrowBackUp}
        disabled={useDocumentState(({ past }) => past.length === 0)}
        onClick={undo}
      />
      <IconButton
        label="Redo"
        icon={IconArrowForwardUp}
        disabled={useDocumentState(({ future }) => future.length === 0)}
        onClick={redo}
      />
    </Group>
  );
}

interface Props {
  id: string;
  basis: DesignBasis;
  design: DesignState;
  designRun: DesignRun;
}

export function EditorHeader({
  id,
  basis,
  design,
  designRun: { simulate, openInWizard },
}: Props): ReactNode {
  const document = useDocument();
  const canEdit = useCanEdit();
  const [, navigate] = useLocation();
  const [isSweeping, setSweeping] = useState(false);
  const name = useDocumentState((state) => state.name);
  const scenario = useDocumentState(({ content }) => content);
  const actions = (
    <>
      <SaveState />
      {canEdit && <UndoButtons />}
      <ScenarioMenu
        scenario={{ id, name }}
        contentOf={async () => document.state.content}
        onRenamed={() => document.exchange()}
        onDeleted={() => navigate(SCENARIOS_PATH, { replace: true })}
      >
        <Menu.Item
          leftSection={<IconAdjustmentsHorizontal size={16} />}
          disabled={!canEdit || !design.isCurrent || !design.input}
          onClick={() => openInWizard.mutate(design.input!)}
        >
          Open the design in the wizard
        </Menu.Item>
      </ScenarioMenu>
      <Button
        className={classes.action}
        variant="default"
        leftSection={<IconChartDots size={18} />}
        disabled={!canEdit}
        onClick={() => allFieldsValid() && setSweeping(true)}
      >
        Sweep
      </Button>
      <Button
        className={classes.action}
        leftSection={<IconPlayerPlay size={18} />}
        disabled={!canEdit || !isMet(design)}
        loading={simulate.isPending}
        onClick={() => allFieldsValid() && simulate.mutate(design.input!)}
      >
        Simulate
      </Button>
    </>
  );
  return (
    <>
      <PageHeader
        title={name}
        parent={{ label: 'Scenarios', path: SCENARIOS_PATH }}
        actions={actions}
      />
      {isSweeping && (
        <SweepDialog
          subject={{ scenario }}
          subjectName={name}
          parameters={scenarioKnobs(scenario, basis.flat_top)}
          defaultTime={settledTime(scenario)}
          onClose={() => setSweeping(false)}
        />
      )}
    </>
  );
}
