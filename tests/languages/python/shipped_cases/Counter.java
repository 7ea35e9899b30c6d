package shop;

import java.util.Scanner;

public class Counter {
    public static void main(String[] args) {
        System.out.println(new Scanner(System.in).nextInt() + 1);
    }
}
