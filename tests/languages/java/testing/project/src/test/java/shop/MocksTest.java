package shop;

import static org.junit.jupiter.api.Assertions.*;
import static org.mockito.Mockito.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.*;
import org.mockito.junit.jupiter.MockitoExtension;

@ExtendWith(MockitoExtension.class)
class MocksTest {
    @Mock Stock stock;
    @Captor ArgumentCaptor<String> item;
    @InjectMocks Basket basket;

    @Test void givesEmptyResults() {
        assertFalse(basket.add("pen"));
        assertEquals(List.of(), stock.items());
        verify(stock, never()).take(anyString(), anyInt());
    }

    @Test void answersInTurn() {
        when(stock.count("pen")).thenReturn(1, 0).thenThrow(new IllegalStateException());
        assertTrue(basket.add("pen"));
        assertFalse(basket.add("pen"));
        assertThrows(IllegalStateException.class, () -> basket.add("pen"));
        verify(stock, times(3)).count(startsWith("p"));
        verify(stock).take(item.capture(), eq(1));
        assertEquals("pen", item.getValue());
        verifyNoMoreInteractions(stock);
    }

    @Test void computesAnswers() {
        when(stock.count(any())).thenAnswer(call -> call.<String>getArgument(0).length());
        doThrow(IllegalStateException.class).when(stock).take(argThat(name -> name.length() > 3), anyInt());
        assertFalse(basket.add(""));
        assertThrows(IllegalStateException.class, () -> basket.add("paper"));
    }

    @Test void spiesOnItsOwnCalls() {
        Basket spy = spy(basket);
        doReturn(true).when(spy).isAvailable("pen");
        assertTrue(spy.add("pen"));
        InOrder order = inOrder(spy, stock);
        order.verify(spy).isAvailable("pen");
        order.verify(stock).take("pen", 1);
    }

    @SuppressWarnings("unchecked")
    @Test void standsForLibraryTypes() {
        Consumer<String> consumer = mock(Consumer.class);
        List<String> list = spy(new ArrayList<>());
        list.add("a");
        consumer.accept(list.get(0));
        verify(consumer).accept("a");
        verify(list).add("a");
    }

    @Test void wrongArgument() { basket.add("pen"); verify(stock).count("ink"); }
    @Test void wrongCount() { basket.add("pen"); basket.add("pen"); verify(stock).count("pen"); }
    @Test void wrongSilence() { basket.add("pen"); verifyNoInteractions(stock); }

    @Test void wrongOrder() {
        stock.items();
        stock.count("pen");
        InOrder order = inOrder(stock);
        order.verify(stock).count("pen");
        order.verify(stock).items();
    }
}
