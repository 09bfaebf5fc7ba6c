import { Group, SimpleGrid, Text, VisuallyHidden } from '@mantine/core';
import { IconCircleCheck, IconCircleDashed } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { MESSAGES } from '../../../contract/messages.ts';
import { PASSWORD_RULES } from '../../../domain/password-policy.ts';
import { FieldRow } from './FieldRow.tsx';
import { PasswordField } from './text-fields.tsx';

export const NEW_PASSWORD_DEFAULTS = { password: '', passwordRepeat: '' };

export function checkRepeat({
  password,
  passwordRepeat,
}: typeof NEW_PASSWORD_DEFAULTS): Record<string, string | false> {
  return {
    passwordRepeat: passwordRepeat === '' ? MESSAGES.required : password !== passwordRepeat && MESSAGES.passwordsDiffer,
  };
}

/** Fields to enter a new password twice, with a list that shows which password rules are met. */
export function NewPasswordFields({ label }: { label: string }): ReactNode {
  const password: string = useWatch({ name: 'password' });
  return (
    <>
      <FieldRow>
        <PasswordField name="password" label={label} autoComplete="new-password" />
        <PasswordField name="passwordRepeat" label="Repeat the password" autoComplete="new-password" />
      </FieldRow>
      <SimpleGrid component="ul" aria-label="Password policy" cols={{ base: 1, xs: 2 }} verticalSpacing={4} m={0} p={0}>
        {PASSWORD_RULES.map(({ label: rule, isMet }) => {
          const met = isMet(password);
          return (
            <Group component="li" key={rule} gap={6} wrap="nowrap" c={met ? 'var(--good)' : 'dimmed'}>
              {met ? <IconCircleCheck size={16} aria-hidden /> : <IconCircleDashed size={16} aria-hidden />}
              <Text size="sm">
                {rule}
                <VisuallyHidden>{met ? ': met' : ': not met'}</VisuallyHidden>
              </Text>
            </Group>
          );
        })}
      </SimpleGrid>
    </>
  );
}
