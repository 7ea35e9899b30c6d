import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;

/** Turns PEM certificates on standard input into a trust store on standard output. */
public final class TrustStore {
    public static void main(String[] arguments) throws Exception {
        var store = KeyStore.getInstance("JKS");
        store.load(null, null);
        for (Certificate certificate : CertificateFactory.getInstance("X.509").generateCertificates(System.in)) {
            store.setCertificateEntry("certificate" + store.size(), certificate);
        }
        store.store(System.out, new char[0]);
    }
}
