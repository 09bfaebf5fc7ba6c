import { Button, Group, Stack } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';
import { useFormContext, useFormState, useWatch } from 'react-hook-form';
import { TERMS_CHANGED } from '../../../contract/application.ts';
import { MESSAGES } from '../../../contract/messages.ts';
import { siteRoutes } from '../../../contract/site.ts';
import { useApi } from '../../api/queries.ts';
import { DialogButton } from '../../ui/dialogs.tsx';
import { CheckboxField } from '../../ui/form/choice-fields.tsx';
import { Notice, Status } from '../../ui/tones.tsx';
import { LegalText } from '../site/LegalText.tsx';

/** The version that `LegalText` shows, because both read the same query. */
export function useTermsVersion(): number | undefined {
  return useApi(siteRoutes.legalText, { params: { kind: 'terms' } }).data?.version;
}

/** A form's `check` for the fields of `TermsConsent`. */
export function checkTerms(
  { termsVersion, termsAccepted }: { termsVersion?: number | undefined; termsAccepted?: boolean | undefined },
  current: number | undefined,
): Record<string, string | false | undefined> {
  return {
    termsAccepted:
      termsVersion === undefined ? termsAccepted && MESSAGES.readTermsFirst : termsVersion !== current && TERMS_CHANGED,
  };
}

function Reading({ onRead }: { onRead(version: number): void }): ReactNode {
  const version = useTermsVersion();
  const [firstShown, setFirstShown] = useState(version);
  if (firstShown === undefined && version !== undefined) setFirstShown(version);
  return (
    <Stack align="flex-start">
      {version !== firstShown && (
        <Notice key={version} tone="warn" announce>
          The terms and conditions have just changed. This is the new version.
        </Notice>
      )}
      <LegalText kind="terms" />
      {version !== undefined && <Button onClick={() => onRead(version)}>I have read them</Button>}
    </Stack>
  );
}

/** Fills the form's `termsVersion` and `termsAccepted`. A new version must be read and accepted again. */
export function TermsConsent(): ReactNode {
  const { setValue, getValues, clearErrors } = useFormContext();
  const { errors } = useFormState({ name: 'termsAccepted' });
  const current = useTermsVersion();
  const read: number | undefined = useWatch({ name: 'termsVersion' });
  const isOutdated = read !== undefined && read !== current;
  useEffect(() => {
    if (isOutdated) setValue('termsAccepted', false);
  }, [isOutdated, setValue]);
  function finishReading(version: number): void {
    setValue('termsVersion', version);
    if (isOutdated || getValues('termsAccepted')) clearErrors('termsAccepted');
  }
  return (
    <>
      {isOutdated && !errors.termsAccepted && (
        <Notice tone="warn">{TERMS_CHANGED} Everything that you typed is kept.</Notice>
      )}
      <Group>
        <DialogButton label="Read the terms and conditions" title="Terms and conditions" width="xl">
          {(close) => (
            <Reading
              onRead={(version) => {
                finishReading(version);
                close();
              }}
            />
          )}
        </DialogButton>
        {read !== undefined && !isOutdated && <Status tone="good">Read</Status>}
      </Group>
      <CheckboxField name="termsAccepted" label="I accept the terms and conditions" required />
    </>
  );
}
