import { ActionIcon, TextInput, type TextInputProps } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconEye, IconEyeOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';

export function PasswordInput(props: TextInputProps): ReactNode {
  const [shown, { toggle }] = useDisclosure();
  const reveal = (
    <ActionIcon
      variant="subtle"
      color="gray"
      c="dimmed"
      size="lg"
      onClick={toggle}
      aria-label={shown ? 'Hide what was typed' : 'Show what was typed'}
    >
      {shown ? <IconEyeOff size={18} /> : <IconEye size={18} />}
    </ActionIcon>
  );
  return (
    <TextInput
      {...props}
      type={shown ? 'text' : 'password'}
      spellCheck={false}
      rightSection={reveal}
      rightSectionPointerEvents="all"
    />
  );
}
