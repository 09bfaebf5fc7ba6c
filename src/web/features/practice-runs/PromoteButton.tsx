import { Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useState } from 'react';
import { baselineRoutes } from '../../../contract/baseline.ts';
import { practiceRunRoutes } from '../../../contract/practice-runs.ts';
import { api } from '../../api/client.ts';
import { forgetAnswers, refetch } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { ErrorNotice, Notice } from '../../ui/tones.tsx';
import { REPLACING_A_RUN } from '../baseline/replacing-a-run.ts';
import type { PracticeRun } from './practice-run.ts';

interface Props {
  run: PracticeRun;
  countryName: string;
}

function Promotion({ run, countryName, close }: Props & { close(): void }): ReactNode {
  const navigate = useNavigate();
  /** The server refuses to replace a run, and describes it. Only then can the user confirm. */
  const [replaced, setReplaced] = useState<string>();
  const { mutate, isPending, error } = useMutation({
    mutationFn: (replace: boolean) => api(practiceRunRoutes.promote, { params: { id: run.id }, body: { replace } }),
    onError: ({ body }) => setReplaced(body.fields?.replace),
    onSuccess() {
      close();
      forgetAnswers(baselineRoutes.list);
      void refetch();
      void navigate({ to: '/portal/baseline-testing', search: { package: run.id } });
    },
  });
  return (
    <Stack>
      {!replaced && <ErrorNotice error={error} title="The run did not become the baseline" />}
      <Text>
        This run becomes the baseline of {run.productName} {run.productVersion} for {countryName}, and keeps its
        results. Today’s requirements of that country apply, so you may have more checks to pass before you submit.
      </Text>
      {replaced && (
        <Notice tone="warn" title="Replace the present run?" announce>
          {replaced} {REPLACING_A_RUN}
        </Notice>
      )}
      <Group justify="flex-end">
        <Button variant="default" onClick={close} data-autofocus>
          {replaced ? 'Keep that run' : 'Cancel'}
        </Button>
        <Button
          color={replaced && 'red'}
          loading={isPending}
          // The second click of a double click must not answer a question that has only just appeared.
          onClick={({ detail }) => detail < 2 && mutate(Boolean(replaced))}
        >
          {replaced ? 'Replace that run' : 'Make it the baseline'}
        </Button>
      </Group>
    </Stack>
  );
}

export function PromoteButton(props: Props): ReactNode {
  return (
    <DialogButton label="Make it the baseline" title="Make this run the baseline?" variant="filled">
      {(close) => <Promotion {...props} close={close} />}
    </DialogButton>
  );
}
