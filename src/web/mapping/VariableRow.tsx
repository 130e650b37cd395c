import { Autocomplete, CloseButton, Input, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DraftItem } from '../../model/graphs/mapping.ts';
import type { FileAddress } from '../api/files.ts';
import { useEntry } from '../components/fields/useEntry.ts';
import { useSource } from './api.ts';
import classes from './mapping.module.css';
import { shapeText } from './sourceText.ts';
import type { Field } from './variables.ts';

interface VariableRowProps {
  file: FileAddress;
  field: Field;
  item?: DraftItem;
  /** The item as the server completed it. */
  checked?: DraftItem;
  active: boolean;
  onActivate: () => void;
  onClear: () => void;
  onUnit: (unit: string) => void;
}

export function VariableRow(props: VariableRowProps): ReactNode {
  const { file, field, item, checked, active, onActivate, onClear, onUnit } = props;
  const entry = useSource(file, item?.source);
  const unit = item?.source_unit || (entry?.unit ?? checked?.source_unit ?? '');
  const isAssumed = item?.source_unit ? item.unit_assumed : checked?.unit_assumed;
  const size = item?.ramp ? 'even axis' : entry && shapeText(entry.shape);
  const {
    props: unitEntry,
    enter,
    discard,
  } = useEntry({
    text: item ? unit : '',
    read: (text) => ({ value: text.trim() }),
    onCommit: onUnit,
  });
  return (
    <div className={classes.variable} role="group" aria-label={field.name}>
      <Text size="sm" fw={500} truncate title={field.name}>
        {field.name}
      </Text>
      <Input
        component="button"
        type="button"
        pointer
        classNames={{ input: classes.sourceButton }}
        aria-label={`Source of ${field.name}`}
        aria-pressed={active}
        title={item?.source ?? undefined}
        onClick={onActivate}
        rightSectionPointerEvents="all"
        rightSection={
          item && <CloseButton size="sm" aria-label={`Clear ${field.name}`} onClick={onClear} />
        }
      >
        {item ? (
          <>
            <span className={classes.name} data-path>
              <bdi>{item.source}</bdi>
            </span>
            <span className={classes.fact}>{size}</span>
          </>
        ) : (
          <span className={classes.fact}>{active ? 'Pick a source in the tree' : 'None'}</span>
        )}
      </Input>
      <Autocomplete
        aria-label={`Unit of ${field.name}`}
        placeholder={(item && checked?.source_unit) || 'Unit'}
        disabled={!item}
        data={field.units}
        filter={({ options }) => options}
        maxLength={200}
        {...unitEntry}
        onChange={enter}
        onOptionSubmit={(option) => {
          discard();
          onUnit(option);
        }}
        rightSectionWidth={isAssumed ? 64 : undefined}
        rightSectionPointerEvents="none"
        rightSection={item && isAssumed && <span className={classes.assumed}>assumed</span>}
      />
    </div>
  );
}
