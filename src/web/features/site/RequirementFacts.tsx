import { List } from '@mantine/core';
import type { ReactNode } from 'react';
import { CHECK_TITLES } from '../../../domain/checks/names.ts';
import { describeQuestion, describeVersions, type Requirements } from '../../../domain/checks/requirements.ts';
import { Facts } from '../../ui/Facts.tsx';

function Lines({ lines }: { lines: string[] }): ReactNode {
  if (lines.length <= 1) return lines[0] ?? 'None';
  return (
    <List fz="inherit">
      {lines.map((line) => (
        <List.Item key={line}>{line}</List.Item>
      ))}
    </List>
  );
}

export function RequirementFacts({ requirements }: { requirements: Requirements }): ReactNode {
  const { checks, questions } = requirements;
  return (
    <Facts
      facts={{
        'Required checks': <Lines lines={checks.map((check) => `${check}: ${CHECK_TITLES[check].claim}`)} />,
        'Accepted interface versions': describeVersions(requirements),
        'Questions in the protocol': <Lines lines={questions.map(describeQuestion)} />,
      }}
    />
  );
}
