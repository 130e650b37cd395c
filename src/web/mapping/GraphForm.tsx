import { Button, Group, NativeSelect, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { GRAPH_KINDS, MAPPED_TYPES, type GraphType } from '../../model/graphs/kinds.ts';
import type { FileAddress } from '../api/files.ts';
import { allFieldsValid } from '../components/fields/validity.ts';
import { useIsDrafting } from './api.ts';
import classes from './mapping.module.css';
import { MappingEditor } from './MappingEditor.tsx';
import type { GraphDraft } from './useGraphDraft.ts';
import { customFields } from './variables.ts';

const TYPES = MAPPED_TYPES.map((type) => ({ value: type, label: GRAPH_KINDS[type].label }));

interface GraphFormProps {
  /** The file's path in the API. */
  file: FileAddress;
  draft: GraphDraft;
  /** The type follows from the values that are picked. */
  anyType?: boolean;
  name: string;
  onName: (name: string) => void;
  /** This field goes beside the name and the type. */
  fileField?: ReactNode;
  /** The label of the button that saves. */
  action: string;
  canSave: boolean;
  isSaving: boolean;
  onSave: () => void;
  onCancel: () => void;
}

/** The form for the name, the type and the sources of a custom graph. */
export function GraphForm({ file, draft, name, ...props }: GraphFormProps): ReactNode {
  const isDrafting = useIsDrafting();
  return (
    <>
      <MappingEditor
        key={file.file_id}
        file={file}
        type={draft.type}
        anyType={props.anyType}
        fields={customFields(draft.type)}
        signals={draft.signals}
        onChange={draft.change}
      >
        <div className={classes.naming}>
          <TextInput
            label="Name"
            maxLength={200}
            value={name}
            error={props.canSave && !name.trim() && 'Name is required'}
            onChange={(event) => props.onName(event.currentTarget.value)}
          />
          <NativeSelect
            label="Type"
            data={TYPES}
            value={draft.nextType ?? draft.type}
            onChange={(event) =>
              allFieldsValid() && draft.retype(event.currentTarget.value as GraphType)
            }
          />
          {props.fileField}
        </div>
      </MappingEditor>
      <Group className={classes.footer} justify="flex-end" gap="sm">
        <Button variant="default" onClick={props.onCancel}>
          Cancel
        </Button>
        <Button
          disabled={!props.canSave || !name.trim() || isDrafting}
          loading={props.isSaving}
          onClick={() => allFieldsValid() && props.onSave()}
        >
          {props.action}
        </Button>
      </Group>
    </>
  );
}
