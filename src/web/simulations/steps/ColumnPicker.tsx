import { Button, Chip, Group, Text } from '@mantine/core';
import { IconChevronDown, IconChevronRight } from '@tabler/icons-react';
import { useState, type ReactNode } from 'react';

interface Props {
  title: string;
  options: { value: string; label: string; isInUse?: boolean }[];
  chosen: string[];
  multiple?: boolean;
  onChange: (chosen: string[]) => void;
}

export function ColumnPicker({ title, options, chosen, multiple, onChange }: Props): ReactNode {
  const [isOpen, setOpen] = useState(!multiple);
  const Chevron = isOpen ? IconChevronDown : IconChevronRight;
  const summary = multiple
    ? `${chosen.length} of ${options.length} shown`
    : options.find(({ value }) => value === chosen[0])?.label;
  const isAll = chosen.length === options.length;
  const toggled = (value: string): string[] =>
    chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
  return (
    <Group gap={6} role="group" aria-label={title}>
      <Button
        size="compact-xs"
        variant="subtle"
        color="gray"
        aria-expanded={isOpen}
        leftSection={<Chevron size={14} />}
        onClick={() => setOpen(!isOpen)}
      >
        {title}: {summary}
      </Button>
      {isOpen && multiple && (
        <Button
          size="compact-xs"
          variant="subtle"
          onClick={() => onChange(isAll ? [] : options.map(({ value }) => value))}
        >
          {isAll ? 'None' : 'All'}
        </Button>
      )}
      {isOpen &&
        options.map(({ value, label, isInUse }) => (
          <Chip
            key={value}
            size="xs"
            variant="light"
            type={multiple ? 'checkbox' : 'radio'}
            name={title}
            checked={chosen.includes(value)}
            onChange={() => onChange(multiple ? toggled(value) : [value])}
          >
            <Text
              span
              inherit
              fw={isInUse ? 700 : undefined}
              title={isInUse ? 'In use' : undefined}
            >
              {label}
            </Text>
          </Chip>
        ))}
    </Group>
  );
}
