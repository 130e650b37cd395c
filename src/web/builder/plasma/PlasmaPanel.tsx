import { Alert, Button, Group, Loader, SimpleGrid, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Discharge } from '../../../model/replica/replica.ts';
import { needsOf, withOffers } from '../../../twins/drawn/needs.ts';
import { dischargeOf } from '../../../twins/drawn/plasma.ts';
import { NumberField } from '../../components/fields/NumberField.tsx';
import { commit, edit } from '../editor/state.ts';
import { useEditor, useEditorState } from '../editorContext.ts';
import { Section } from '../inspector/Section.tsx';
import { CircuitCurrents } from './CircuitCurrents.tsx';
import classes from './plasma.module.css';
import type { Solved } from './solving.ts';

function DischargeFields(): ReactNode {
  const editor = useEditor();
  const discharge = useEditorState(useShallow((state) => dischargeOf(state.replica)));
  const change = (changes: Partial<Discharge>): void =>
    edit(editor, 'discharge', (replica) => (replica.discharge = { ...discharge, ...changes }));
  return (
    <SimpleGrid cols={2} spacing="sm">
      <NumberField
        size="xs"
        label="Plasma current"
        unit="kA"
        value={discharge.plasmaCurrent / 1e3}
        onChange={(kiloamperes) => change({ plasmaCurrent: 1e3 * kiloamperes })}
      />
      <NumberField
        size="xs"
        label="Toroidal field"
        unit="T"
        value={discharge.toroidalField}
        onChange={(toroidalField) => change({ toroidalField })}
      />
    </SimpleGrid>
  );
}

function Failure({ message }: { message: string }): ReactNode {
  const editor = useEditor();
  const replica = useEditorState((state) => state.replica);
  const need = needsOf(replica).find(({ isBasic }) => isBasic);
  return (
    <Alert color="orange" p="sm">
      <Text size="xs">{message}</Text>
      {need?.offer && (
        <Button
          size="compact-xs"
          variant="default"
          mt="sm"
          onClick={() => commit(editor, withOffers(replica, [need]))}
        >
          {need.offer.says}
        </Button>
      )}
    </Alert>
  );
}

function Figures({ solved }: { solved: Solved }): ReactNode {
  const { axis, shape, limited } = solved;
  const figures = {
    Boundary: limited ? 'Limited' : 'Diverted',
    'Off the outline': `${(1e3 * solved.boundaryError).toFixed(1)} mm`,
    'Axis R, Z': `${axis.map((metres) => Math.round(1e3 * metres) + 0).join(', ')} mm`,
    Elongation: shape.elongation.toFixed(2),
    q95: solved.q95.toFixed(2),
    'βp, li': `${solved.betaP.toFixed(2)}, ${solved.li.toFixed(2)}`,
  };
  return (
    <dl className={classes.figures}>
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PlasmaPanel(): ReactNode {
  const isSolving = useEditorState((state) => state.isSolving);
  const solution = useEditorState((state) => state.solution);
  return (
    <>
      <Section title="Equilibrium">
        <DischargeFields />
        {!isSolving && (
          <Text size="xs" c="dimmed">
            Solve equilibrium finds the coil currents that hold a plasma in the plasma outline, and
            follows as you drag a coil.
          </Text>
        )}
        {isSolving && !solution && (
          <Group gap="sm" role="status">
            <Loader size={16} />
            <Text size="xs" c="dimmed">
              Solving…
            </Text>
          </Group>
        )}
        {solution &&
          ('failure' in solution ? (
            <Failure message={solution.failure} />
          ) : (
            <Figures solved={solution} />
          ))}
      </Section>
      {solution && 'circuits' in solution && (
        <Section title="Coil currents">
          <CircuitCurrents circuits={solution.circuits} />
        </Section>
      )}
    </>
  );
}
