import java.io.File;
import java.io.FileOutputStream;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;

/** Stores the PEM certificates on standard input in the named file, and prints the options that make Java trust them. */
public final class TrustStore {
    private static final String PASSWORD = "certificates";

    public static void main(String[] arguments) throws Exception {
        var store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        for (Certificate certificate : CertificateFactory.getInstance("X.509").generateCertificates(System.in)) {
            store.setCertificateEntry("certificate" + store.size(), certificate);
        }
        var file = new File(arguments[0]).getAbsoluteFile();
        try (var output = new FileOutputStream(file)) {
            store.store(output, PASSWORD.toCharArray());
        }
        System.out.println("-Djavax.net.ssl.trustStore=" + file + " -Djavax.net.ssl.trustStorePassword=" + PASSWORD);
    }
}
