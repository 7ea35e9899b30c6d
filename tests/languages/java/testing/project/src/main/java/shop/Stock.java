package shop;

import java.util.List;

public interface Stock {
    int count(String item);

    void take(String item, int amount);

    List<String> items();
}
