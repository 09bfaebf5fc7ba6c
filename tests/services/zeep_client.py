"""Calls each service through a client that zeep generates, and prints what it was answered."""

import json
import sys
import time
import uuid

import requests
import zeep

given = json.load(sys.stdin)
sandbox, pack = given["sandbox"], given["pack"]
session = requests.Session()
session.trust_env = False
session.cert = (sandbox["certFile"], sandbox["keyFile"])
session.verify = sandbox["caFile"]
single, bulk, mixed, support, master_data, pki = (zeep.Client(wsdl, transport=zeep.Transport(session=session)).service for wsdl in given["wsdl"])


def transaction():
    return {"ClientTrxId": uuid.uuid4().hex, "Language": "eng"}


def header():
    return {
        "Auth": {"ClientLoginId": sandbox["clientLoginId"], "UserId": sandbox["userId"], "Password": sandbox["password"]},
        "UserSoftware": {"name": "zeep", "supplier": "Sample", "version": "1"},
        "Transaction": transaction(),
    }


def result(ask, acknowledgement):
    for _ in range(300):
        answer = ask(Header=header(), Body={"RefNMVSTrxId": acknowledgement.Header.Transaction.NMVSTrxId})
        if answer.Body.ReturnCode.code != "NMVS_FE_TX_02":
            return answer.Body
        time.sleep(0.1)
    raise TimeoutError("The result never came.")


product = {"ProductCode": {"_value_1": pack["productCode"], "scheme": "GTIN"}, "Batch": {"Id": pack["batchId"], "ExpDate": pack["expiryDate"]}}
serial = {"sn": pack["serialNumber"]}
dispensed = single.G120Dispense(Header=header(), Body={"Product": product, "Pack": serial})
undone = result(bulk.G188RequestBulkPackResult, bulk.G127BulkUndoDispense(Header=header(), Body={"Product": product, "Packs": {"Pack": [serial]}}))
item = {"Item": {"reqType": "G110", "Product": product, "Pack": serial, "Transaction": transaction()}}
verified = result(mixed.G196RequestBulkTransactionResult, mixed.G195SubmitBulkTransaction(Header=header(), Body={"TrxList": {"TrxItem": [item]}}))
products = master_data.G101DownloadProductMasterData(Header=header(), Body={"ProductCodeList": {"ProductCode": [product["ProductCode"]]}})
answers = {
    "ping": single.PingSinglePack(Input="hello"),
    "dispensed": dispensed.Body.Pack.Reason,
    "undone": undone.Packs.Pack[0].state,
    "verified": verified.TrxList.TrxItem[0].Pack.sn,
    "terms": support.G482LoadTermsAndConditions(Header=header()).Body.TermsAndConditions.AcceptedByUser,
    "products": [found.ProductCode._value_1 for found in products.Body.ProductList.Product],
    "renewal": pki.G615DownloadClientCertificate(Header=header(), Body={}).Body.ReturnCode.code,
}
print(json.dumps(answers))
