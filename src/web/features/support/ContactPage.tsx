import type { ReactNode } from 'react';
import { callLogRoutes } from '../../../contract/call-log.ts';
import { toIsoCode } from '../../../contract/iso-countries.ts';
import { useApi } from '../../api/queries.ts';
import { supplierSession } from '../../api/session.ts';
import { useProfile } from '../../api/use-profile.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { TextLink } from '../../ui/links.tsx';
import { Page } from '../../ui/Page.tsx';
import { useSearchParams } from '../../ui/search-params.ts';
import { Notice } from '../../ui/tones.tsx';
import { describeOperation } from '../call-log/describe-operation.ts';
import ContactForm from './ContactForm.tsx';

function Attachment({ id }: { id: string }): ReactNode {
  const query = useApi(callLogRoutes.one, { params: { id } });
  const detach = <TextLink search={{ trx: undefined }}>Do not attach it</TextLink>;
  if (query.error?.body.statusCode === 404)
    return (
      <Notice tone="warn" title="The call cannot be attached">
        It is not in your log, so the message can be sent only without it. {detach}
      </Notice>
    );
  return (
    <Loaded query={query}>
      {(call) => (
        <Notice
          tone="info"
          title={`Attached: ${describeOperation(call.businessProcessId)}, ${call.outcome === 'HIDDEN' ? 'with a hidden answer' : `answered ${call.returnCode}`}`}
        >
          Support will see its request and response, with the password masked. {detach}
        </Notice>
      )}
    </Loaded>
  );
}

export function ContactPage(): ReactNode {
  const [{ trx }] = useSearchParams();
  const country = supplierSession.get()?.selectedSoftwareCountry ?? '';
  return (
    <Page
      width="text"
      title="Leave Us a Message"
      lead={
        <>
          You may find an answer faster in the <TextLink to="/portal/faq">FAQ</TextLink>. Earlier messages are under{' '}
          <TextLink to="/portal/requests">My requests</TextLink>. Fields marked with * are required.
        </>
      }
    >
      <div className="panel">
        <Loaded query={useProfile()}>
          {({ salutation, firstName, lastName, email, companyName, phone, software }) => (
            <ContactForm
              attachment={trx ? { nmvsTrxId: trx, notice: <Attachment id={trx} /> } : undefined}
              known={{
                ...{ salutation, firstName, lastName, email, companyName, phone },
                country: toIsoCode(country),
                application: software.find((product) => product.country === country)?.productName,
                ...(trx && { reason: 'Error messages', environment: 'sandbox' }),
              }}
            />
          )}
        </Loaded>
      </div>
    </Page>
  );
}
