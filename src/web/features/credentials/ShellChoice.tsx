import { Group, Radio } from '@mantine/core';
import { useLocalStorage } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { SHELLS, type Shell } from '../../../domain/soap/curl-command.ts';

const LABELS: Record<Shell, string> = { sh: 'Bash', powershell: 'PowerShell on Windows' };

/** The shell for which commands are written. One choice applies to all pages. */
export function useShell(): [Shell, (shell: string) => void] {
  const [chosen, choose] = useLocalStorage<string>({ key: 'swsshell', getInitialValueInEffect: false });
  const usual = navigator.userAgent.includes('Windows') ? 'powershell' : 'sh';
  return [SHELLS.find((shell) => shell === chosen) ?? usual, choose];
}

export function ShellChoice(): ReactNode {
  const [shell, choose] = useShell();
  return (
    <Radio.Group label="Show commands for" value={shell} onChange={choose}>
      <Group mt={6}>
        {SHELLS.map((value) => (
          <Radio key={value} value={value} label={LABELS[value]} />
        ))}
      </Group>
    </Radio.Group>
  );
}
