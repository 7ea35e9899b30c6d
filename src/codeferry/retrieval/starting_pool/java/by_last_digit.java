static List<Integer> byLastDigit(int[] numbers) {
    return Arrays.stream(numbers)
        .filter(n -> n > 0)
        .boxed()
        .sorted((a, b) -> Integer.compare(b % 10, a % 10))
        .collect(Collectors.toList());
}
