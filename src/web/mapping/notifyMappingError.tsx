import { List } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { ApiError } from '../api/client.ts';

export function notifyMappingError(error: Error): void {
  const details = error instanceof ApiError && error.errors.map(({ detail }) => detail);
  notifications.show({
    color: 'red',
    title: 'Error saving mapping',
    autoClose: 10_000,
    styles: { description: { whiteSpace: 'normal' } },
    message: (
      <List type="ordered" size="sm">
        {(details && details.length > 0 ? details : [error.message]).map((detail) => (
          <List.Item key={detail}>{detail}</List.Item>
        ))}
      </List>
    ),
  });
}
