import { Badge, Box, Table, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Schema } from '../../model/api/openApi.ts';
import classes from './help.module.css';
import { acceptsKeys, fieldsOf, querySchema, type Operation } from './openApi.ts';

const METHOD_COLOURS: Record<string, string> = { GET: 'plasma', POST: 'teal', DELETE: 'red' };

function FieldTable({ schema }: { schema?: Schema }): ReactNode {
  return (
    <Table layout="fixed" horizontalSpacing={0}>
      <Table.Tbody>
        {fieldsOf(schema).map(({ name, type, notes }) => (
          <Table.Tr key={name}>
            <Table.Td pr="sm">
              <code>{name}</code>
            </Table.Td>
            <Table.Td pr="sm" c="dimmed">
              {type}
            </Table.Td>
            <Table.Td>{notes}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

function OperationContract({ operation }: { operation: Operation }): ReactNode {
  const query = querySchema(operation);
  const [[sentType, sent] = []] = Object.entries(operation.requestBody?.content ?? {});
  const [[status, { content = {} }]] = Object.entries(operation.responses);
  return (
    <Box pl={{ sm: 80 }} pb="md">
      <Text size="sm">
        {operation.description} <b>Who may call it:</b> {operation['x-audience']}.{' '}
        {acceptsKeys(operation) ? 'An API key works.' : 'An API key does not work.'}
      </Text>
      {operation.aliases.map((alias) => (
        <Text key={alias} size="sm">
          Also spelled <code>{alias}</code>
        </Text>
      ))}
      {fieldsOf(query).length > 0 && <h3>Query</h3>}
      <FieldTable schema={query} />
      {sent && <h3>Body, as {sentType}</h3>}
      <FieldTable schema={sent?.schema} />
      <h3>
        Answer: {status}, {Object.keys(content).join(' or ') || 'with no content'}
      </h3>
      <FieldTable schema={content['application/json']?.schema} />
    </Box>
  );
}

export function OperationDetails({ operation }: { operation: Operation }): ReactNode {
  const [open, setOpen] = useState(false);
  const { method, path, summary } = operation;
  return (
    <details className={classes.operation} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Badge component="span" fullWidth radius="sm" color={METHOD_COLOURS[method] ?? 'orange'}>
          {method}
        </Badge>
        <code>{path}</code>
        <Text span size="sm" c="dimmed">
          {summary}
        </Text>
      </summary>
      {open && <OperationContract operation={operation} />}
    </details>
  );
}
