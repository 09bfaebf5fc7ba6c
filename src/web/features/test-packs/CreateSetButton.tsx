import { Text } from '@mantine/core';
import { type ReactNode, useEffect } from 'react';
import type { ApiError } from '../../../contract/errors.ts';
import type { RouteAnswer } from '../../../contract/route.ts';
import { testPackRoutes } from '../../../contract/test-packs.ts';
import { formatCount } from '../../../domain/format-count.ts';
import { DEFAULT_ACTIVE_PACKS } from '../../../domain/scenarios.ts';
import { api } from '../../api/client.ts';
import { useMay, useProfile } from '../../api/use-profile.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { type Explanation, Form } from '../../ui/form/Form.tsx';
import { CountField } from '../../ui/form/text-fields.tsx';
import { useApiForm } from '../../ui/form/use-api-form.ts';
import { DownloadFirstButton } from './DownloadFirstButton.tsx';
import { blocksNewSet } from './own-sets.ts';
import { PackageFields, usePackageDefaults } from './PackageFields.tsx';

function explain({ body, message }: ApiError): Explanation | undefined {
  if (body.fields) return undefined;
  const isRefusedForNow = [409, 429, 503].includes(body.statusCode);
  return {
    title: isRefusedForNow
      ? 'Unable to create the test pack at this time. Please try again later.'
      : 'An error occurred while creating your test pack set. Please try again later.',
    text: message,
  };
}

interface FormProps {
  onCreated(id: string): void;
  /** Another tab or a pipeline can change the list of sets. A page must then keep a form that holds typed text. */
  onTyping?(hasTypedText: boolean): void;
}

export function CreateSetForm({ onCreated, onTyping }: FormProps): ReactNode {
  const route = testPackRoutes.create;
  const form = useApiForm({
    schema: route.body,
    defaults: { ...usePackageDefaults(), packCount: DEFAULT_ACTIVE_PACKS },
    submit: (body) => api(route, { body }),
    onDone: ({ id }) => onCreated(id),
  });
  const { isDirty } = form.fields.formState;
  useEffect(() => {
    onTyping?.(isDirty);
    return () => onTyping?.(false);
  }, [isDirty, onTyping]);
  const progress = form.fields.formState.isSubmitting && (
    <Text size="sm" c="dimmed" role="status">
      Creating {formatCount(form.fields.getValues('packCount') ?? DEFAULT_ACTIVE_PACKS)} packs…
    </Text>
  );
  return (
    <Form form={form} submitLabel="Create the set" aside={progress} explain={explain}>
      <PackageFields />
      <CountField
        name="packCount"
        label="Active packs"
        description="Up to 100,000. Packs for all other scenarios are added to this number"
        required
      />
    </Form>
  );
}

export function CreateSetButton({
  sets,
  onCreated,
}: {
  sets: RouteAnswer<typeof testPackRoutes.list>;
  onCreated(id: string): void;
}): ReactNode {
  const label = 'Generate another set';
  const userId = useProfile().data?.id;
  if (!useMay(testPackRoutes.create) || sets.length === 0) return null;
  if (sets.some((set) => blocksNewSet(set, userId))) return <DownloadFirstButton label={label} />;
  return (
    <DialogButton label={label} title="Create a test pack set" variant="filled" width="lg">
      {(close) => (
        <CreateSetForm
          onCreated={(id) => {
            close();
            onCreated(id);
          }}
        />
      )}
    </DialogButton>
  );
}
